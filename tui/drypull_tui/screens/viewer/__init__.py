"""Watching replays: the viewer, two side by side, and export."""
