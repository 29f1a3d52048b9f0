"""The Lessons and Practice pages."""
