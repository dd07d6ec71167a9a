"""Readers of tables and of word counts."""
