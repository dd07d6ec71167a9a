"""Fetches and converts the network that deep suggestions use."""
