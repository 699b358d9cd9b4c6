"""What the player's client knows: the fold of the feed, and who is who."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

import msgspec

from drypull_core.addons import stock, table
from drypull_core.addons.aura_slots import AuraKey, AuraSlots, Slot, SlotChange
from drypull_core.addons.guids import Guids
from drypull_core.feed.events import actors, casts, combat, spells
from drypull_core.feed.events.base import Event
from drypull_core.feed.fold import fold
from drypull_core.feed.view import ActorView, AuraView, View
from drypull_core.schema import Content
from drypull_core.schema.spells import Spell

PARTY_SLOTS = 4


class Client:
    """`view` is the world just after the latest event.

    It sees those on the player's map, or everyone when there is no player.
    """

    def __init__(
        self,
        content: Content,
        player: str | None = None,
        view: View | None = None,
        switches_on: bool = True,
    ) -> None:
        self.content = content
        self.player = player or content.player
        self.view = View() if view is None else view.copy()
        self.guids = Guids(content)
        self.cvars = {name.lower(): value for name, value in stock.cvars().items()}
        """By name in lower case: the game ignores it."""
        self.cvars |= {name.lower(): str(int(switches_on)) for name in table.SWITCHES}
        self.auras: defaultdict[str, AuraSlots] = defaultdict(AuraSlots)
        self.aura_changes: list[SlotChange] = []
        """What the latest event about an aura did."""
        self.cast_ids: dict[str, int] = {}
        self.swings: dict[str, combat.Swung] = {}
        """Each actor's latest."""
        self.open_swing: combat.Swung | None = None
        """The swing whose damage or miss has yet to come."""
        self._casts_begun = 0
        self._party: list[str] | None = None
        for actor in self.view.actors.values():
            self.guids.give(actor)
            self._sort_auras(actor, None)
            if actor.key == self.player:
                self.cvars |= {name.lower(): str(value) for name, value in actor.cvars.items()}
        self.party_told = self.party
        """The party that addons last heard of."""

    def follow(self, event: Event) -> None:
        """Take an event in, and fire nothing."""
        fold(self.view, event)
        match event:
            case actors.Spawned():
                self.guids.give(self.view.actors[event.actor])
                self.auras.pop(event.actor, None)
                self._party = None
            case actors.Despawned() | actors.Changed(key="team"):
                self._party = None
            case actors.CvarSet() if event.actor == self.player:
                self.cvars[event.name.lower()] = str(event.value)
            case combat.AuraApplied():
                self.aura_changes = self._sort_auras(self.view.actors[event.actor], event)
            case combat.AuraRemoved() | spells.AuraChanged():
                self.aura_changes = self._sort_auras(self.view.actors[event.actor], None)
            case casts.CastStarted():
                self._casts_begun += 1
                self.cast_ids[event.caster] = self._casts_begun
            case combat.Swung():
                self.swings[event.actor] = self.open_swing = event

    def is_on(self, switch: str | None) -> bool:
        """Tell whether events behind this switch fire."""
        return switch is None or self.cvars[switch.lower()] not in ("0", "")

    def sees(self, key: str) -> bool:
        """Tell whether the client knows of an actor."""
        actor, player = self.view.actors.get(key), self.view.actors.get(self.player or "")
        return actor is not None and (player is None or player.map == actor.map)

    def side(self, key: str | None) -> str:
        """Return the ending that nampower gives an event about this actor."""
        return "SELF" if key is not None and key == self.player else "OTHER"

    def spell_id(self, key: str | None) -> int:
        """Return the number by which addons know a spell."""
        spell = self.content.spells.get(key or "")
        return spell.id if spell else 0

    def spell_name(self, key: str | None) -> str:
        """Return a spell's name, or an aura's when no spell is behind it."""
        named = self.content.spells.get(key or "") or self.content.auras.get(key or "")
        return named.name if named else key or ""

    def aura_spell_id(self, aura: str, spell: str | None) -> int:
        """Return an aura's id. One that `gm aura` gave passes for the first spell to apply it."""
        return self.spell_id(spell or self._spells_by_aura.get(aura))

    @cached_property
    def spells_by_id(self) -> dict[str, Spell]:
        """The spells that have an id, by that id as text."""
        return {str(each.id): each for each in reversed(self.content.spells.values()) if each.id}

    @cached_property
    def _spells_by_aura(self) -> dict[str | None, str]:
        return {
            effect.aura: key
            for key, spell in reversed(self.content.spells.items())
            for effect in (spell, *spell.effects.values())
        }

    @property
    def party(self) -> list[str]:
        """The other players of the player's team, in order of entry."""
        if self._party is None:
            me = self.view.actors.get(self.player or "")
            self._party = [
                each.key
                for each in self.view.actors.values()
                if me and each.team == me.team and not each.npc and each is not me
            ]
        return self._party

    def target_of(self, key: str | None) -> str | None:
        """Return whom an actor has selected or, if it never has, attacks or else casts at."""
        actor = self.view.actors.get(key or "")
        if actor is None:
            return None
        target = actor.target or (actor.cast.target if actor.cast else None)
        if actor.has_selected:
            target = actor.selected
        return target if target and self.sees(target) else None

    def find_unit(self, unit: str) -> ActorView | None:
        """Return `player`, `partyN` or a guid's owner, with any number of `target` after."""
        unit, hops = unit.lower(), 0
        while unit.endswith("target"):
            unit, hops = unit.removesuffix("target"), hops + 1
        if unit == "player" or (hops and not unit):
            key = self.player
        elif unit.startswith("party"):
            key = next((k for n, k in enumerate(self.party, 1) if unit == f"party{n}"), None)
        else:
            key = self.guids.owner(unit)
        for _ in range(hops):
            key = self.target_of(key)
        return self.view.actors[key] if key and self.sees(key) else None

    def party_index(self, key: str) -> int:
        """Return N for `partyN`, or 0."""
        mates = self.party[:PARTY_SLOTS]
        return mates.index(key) + 1 if key in mates else 0

    def tokens(self, key: str) -> list[str]:
        """Return the names under which the client tells of a unit. SuperWoW adds the guid."""
        tokens = ["player"] if key == self.player else []
        if key == self.target_of(self.player):
            tokens.append("target")
        if index := self.party_index(key):
            tokens.append(f"party{index}")
        return [*tokens, self.guids.of(key)]

    def _sort_auras(self, actor: ActorView, applied: combat.AuraApplied | None) -> list[SlotChange]:
        """Bring an actor's slots into line with the view. Each caster's copy has its own."""
        slots = self.auras[actor.key]
        copies: dict[AuraKey, AuraView] = {}
        for key, first in actor.auras.items():
            for shown in (msgspec.structs.replace(first, others=()), *first.others):
                copies[key, shown.source] = shown
        if applied is not None:
            _hand_over(slots, copies, applied)
        changes = [slots.remove(key) for key in list(slots.by_key) if key not in copies]
        for (key, source), shown in copies.items():
            old, aura = slots.by_key.get((key, source)), self.content.auras.get(key)
            is_applied = applied is not None and (applied.aura, applied.source) == (key, source)
            if aura is None or (old and old.shown == shown and not is_applied):
                continue
            number = old.number if old else slots.free_number(aura.harmful)
            if number is None:
                continue
            spell_id = old.spell_id if old else self.aura_spell_id(key, None)
            if applied and is_applied:
                spell_id = self.aura_spell_id(key, applied.spell)
            level = self.view.actors.get(source or "", actor).level
            slot = Slot(number, aura.name, spell_id, shown.stacks, level, shown)
            changes.append(slots.put((key, source), slot))
        return changes


def _hand_over(
    slots: AuraSlots, copies: dict[AuraKey, AuraView], applied: combat.AuraApplied
) -> None:
    """An aura that another caster has refreshed stays in its slot."""
    for key in list(slots.by_key):
        if key[0] == applied.aura and key not in copies:
            slots.by_key.setdefault((applied.aura, applied.source), slots.by_key.pop(key))
