"""Builds a model that adds the user's texts to a base model."""
