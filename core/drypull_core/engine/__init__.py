"""The world, its actors, and the services that every rule uses. It knows no rule.

A `World` is made from a `Scenario`, a seed and the wiring of its `hooks`. It runs `timers` a tick
at a time and `verbs` between ticks, draws from `dice`, and collects the events that rules emit. A
mechanic keeps what it knows in the `state` of an actor or of the world. Each map is a `Place`,
which files a crowd in `sectors` so that the nearest of it is quick to find.
"""
