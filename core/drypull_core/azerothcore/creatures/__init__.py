"""The life of a server's creatures and game objects: actors whose `ai` is `worldserver`.

`units` wraps each actor in what the server knows of it, and `roster` holds them all. The server
updates every one of them each 50 ms. Here the `roster` wakes one only when something of its own is
due or has been stirred, and `life` or `objects` then takes the same steps in the same order.
`motion` keeps an exact position and a stack of `movers`. `hostility`, `fighting`, `assistance` and
`sight` decide whom it fights. Whatever a script may want to know goes to its `brain`, which
`smartai` replaces. `listeners` joins all this to the rules' moments.
"""
