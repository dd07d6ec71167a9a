"""Describes a corpus in one HTML page."""
