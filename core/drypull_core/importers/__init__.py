"""Readers of other programs' game data."""
