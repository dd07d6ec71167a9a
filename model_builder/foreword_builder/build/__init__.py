"""Runs the passes from a recipe to a model file."""
