"""All that leaves the core.

`events` declares each event once. `catalog` describes them as data, from which `words` makes log
lines and `codec` bytes. `fold` applies them to a `view`, which is all that a client knows.
"""
