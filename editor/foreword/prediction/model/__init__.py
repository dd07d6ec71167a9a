"""The model file, and the read-only tables in it."""
