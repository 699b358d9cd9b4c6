"""The 1.12 client that addons run in. It watches the feed, and never touches the world.

A `Client` (`client.py`) folds the feed into what a player's client would know. `firings/` turns
each event into the addon events that `table.py` declares, and `feed.py` puts the two together.
`getters/` answers an addon's questions from the same fold, so an answer always agrees with the
event being handled. `loading/` reads an addon's .toc, XML and Lua, and `host.py` runs it in one
Lua state, whose widgets and sandbox are in `lua/`. `stock/` lists the real client's names.
"""
