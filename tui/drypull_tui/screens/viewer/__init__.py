"""Watching replays.

A `Playhead` feeds one model from one replay. `PlaybackScreen` moves playheads through time, and its
subclasses add searching, then either editing one replay or comparing two. `export` drives the same
screen with no terminal, to save an SVG or an asciinema cast.
"""
