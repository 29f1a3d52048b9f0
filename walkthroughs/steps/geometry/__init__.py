"""Where things stand and how they look, worked out once for the player and every export."""
