"""Reads the prose out of what people have: for the builder and for "Learn from my files"."""
