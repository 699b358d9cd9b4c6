"""What every other rule uses.

`moments` declares the hooks. `values`, `mana`, `display` and `outcome` each change one thing and
send its event. `modifiers` and `control` only read.
"""
