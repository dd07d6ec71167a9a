"""Builds models: sources -> tokens -> counts -> smoothing -> pruning -> packing."""
