"""What only the host may do: the `gm` commands.

`commands` sets a scene through the ordinary rules. `restat` gives an actor other keys, for `gm
set`, `gm config` and plugins.
"""
