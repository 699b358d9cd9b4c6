"""How actors change place.

`walking` takes a path a step at a time, and teleports. A step may end on one of the `gates`, which
teleports in turn. `push` slides an actor at once, and `steering` picks the paths that AI walks.
"""
