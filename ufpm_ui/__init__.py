"""What the pages share: the visitor's workspace, the address, widgets, the player and heavy jobs."""
