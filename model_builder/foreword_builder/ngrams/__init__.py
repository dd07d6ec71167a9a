"""Counts, smooths, prunes and packs the n-grams."""
