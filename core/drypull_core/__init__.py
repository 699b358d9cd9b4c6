"""The game: no clock, socket or screen. Private: use `drypull`.

`loading` makes a `Scenario` of files, and `wiring` a `World` of that. `script` gives the world
commands, the `rules` and `ai` change it, and `feed` holds the events that come out.
docs/architecture.md has the order of the packages.
"""

VERSION = "0.2.0"
