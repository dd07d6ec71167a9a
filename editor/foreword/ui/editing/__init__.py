"""The text widget and its keys."""
