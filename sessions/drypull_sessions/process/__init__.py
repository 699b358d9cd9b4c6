"""A server in a process of its own.

`parent` starts and stops it, and `child` is its main program. The child reads the parent's orders
with `stdin`, and restores the `terminal` if the parent is killed.
"""
