"""Collects replays and scripts as pytest tests."""
