"""Chooses the words, and the weight of each source."""
