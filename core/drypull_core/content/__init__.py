"""Scenarios: their schema, layers, loading and checks."""
