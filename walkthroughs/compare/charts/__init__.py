"""The charts of a comparison. Each is described once (model.py), and drawn from that for pages and files."""
