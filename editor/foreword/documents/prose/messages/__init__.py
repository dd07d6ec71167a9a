"""Readers of mail and chat, where each message has an author."""
