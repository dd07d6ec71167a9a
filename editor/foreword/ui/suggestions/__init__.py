"""Brings suggestions and underlines to a document, and its typed text to the profile."""
