"""What stands round the pages: the server, the frame, the visitor's workspace and long jobs."""
