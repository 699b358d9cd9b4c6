"""Grids, sight and paths, in whole fields.

A `grid` turns a map's rows into terrain and its yards into squared distances. `sight` and `paths`
answer over it, and `paths` searches only the `jumps` at which a walk can turn.
"""
