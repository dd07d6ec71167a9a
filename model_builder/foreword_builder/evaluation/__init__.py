"""Measures and describes finished models."""
