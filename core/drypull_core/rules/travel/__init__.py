"""Getting to another map.

`journeys` is `go to`. It asks `routes` for the next leg, and then walks through a gate or boards
one of the `flights`.
"""
