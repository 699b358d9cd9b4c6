"""From an event to the `expect` line that holds for it."""

from __future__ import annotations

from drypull_core.feed.catalog import Catalog
from drypull_core.feed.events.base import Event
from drypull_core.script.matching import literal
from drypull_core.support import text

# The fields that say what happened. Checking the others would make tests fail on harmless edits.
_CHECKED_FIELDS = {
    "damage": ("source", "target", "spell", "amount"),
    "heal": ("source", "target", "spell", "amount"),
    "why": ("about", "subject", "reason"),
    "refused": ("actor", "command", "reason"),
    "cast_started": ("caster", "spell", "target", "cast_ms"),
    "cast_went": ("caster", "spell", "hits"),
    "cast_failed": ("caster", "spell", "reason"),
    "channel_started": ("caster", "spell", "duration_ms"),
    "aura_applied": ("actor", "aura"),
    "spawned": ("actor", "at"),
    "gossip_shown": ("actor", "source", "options"),
}
_MAX_CHARACTERS = 120


def expect_line(event: Event, catalog: Catalog) -> str:
    """Return a check on what the event says, whenever it happens."""
    fields = catalog.events[event.type].fields if event.type in catalog.events else {}
    tests = []
    for name in _CHECKED_FIELDS.get(event.type, fields):
        if name not in fields or name == "detail" or name.endswith(("ends_ms", "next_ms")):
            continue
        value = getattr(event, name, None)
        if value == "" or (value is None and not fields[name].nullable) or isinstance(value, dict):
            continue
        test = f"{name}={literal(value)}"
        if len(test) <= _MAX_CHARACTERS and test == text.one_line(test):
            tests.append(test)
    return " ".join(("expect", event.type, *tests))
