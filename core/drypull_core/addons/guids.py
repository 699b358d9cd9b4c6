"""The guids by which addons know actors."""

from __future__ import annotations

from drypull_core.feed.view import ActorView
from drypull_core.schema import Content

_CREATURE, _OBJECT = 0xF130, 0xF110
_PART_MASK = 0xFFFFFF


class Guid(str):
    """`0x` and 16 upper-case hex digits, which remembers whose it is."""

    actor: str | None = None


NOBODY = Guid(f"0x{0:016X}")


class Guids:
    """Every guid given out so far. An actor who has left keeps theirs: its auras tick on."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._by_key: dict[str | None, Guid] = {}
        self._keys: dict[str, str] = {}

    def give(self, actor: ActorView) -> None:
        """Make a guid: a player's is a small number, and a creature's holds its entry too."""
        value = actor.number + 1
        if actor.npc or actor.object:
            content = self._content
            spec = content.actors.get(actor.key) or content.templates.get(actor.template or "")
            kind, entry = _OBJECT if actor.object else _CREATURE, spec.entry if spec else 0
            value = kind << 48 | (entry & _PART_MASK) << 24 | value & _PART_MASK
        guid = self._by_key[actor.key] = Guid(f"0x{value:016X}")
        guid.actor = self._keys[guid.lower()] = actor.key

    def of(self, key: str | None) -> Guid:
        """Return an actor's guid, or all zeros for nobody."""
        return self._by_key.get(key, NOBODY)

    def owner(self, guid: str) -> str | None:
        """Return the key of the actor who has a guid."""
        return self._keys.get(guid.lower())
