"""Reads the sources into numbered tokens."""
