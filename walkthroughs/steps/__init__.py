"""The step model, and how events become steps."""
