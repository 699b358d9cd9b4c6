"""Flight masters."""

from __future__ import annotations

from drypull_core.schema.base import (
    ActorKey,
    Ms,
    Spec,
)


class FlightPoint(Spec, frozen=True):
    """Makes the actor of the same key a flight master."""

    links: tuple[ActorKey, ...] = ()
    """Other flight masters that are one leg away. A link works both ways."""
    name: str = ""
    """Its line in a flight master's menu; its map's name when left out."""
    region: str = ""
    """The page of that menu that lists it."""
    leg_ms: Ms = 1000
    """The time that a flight spends over it."""
