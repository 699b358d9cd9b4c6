"""Sweep/report."""
