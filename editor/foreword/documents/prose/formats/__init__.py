"""Readers of documents with markup."""
