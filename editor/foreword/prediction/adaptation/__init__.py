"""Mixes the model with the document and the profile, into a distribution of the next word."""
