"""Grids, sight and paths."""
