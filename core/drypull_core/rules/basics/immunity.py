"""What cannot touch an actor: by its template, by its auras, or because a script says so."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from drypull_core.engine.actor import Actor
from drypull_core.schema.spells import Spell

_AURA_KEYS = ("immune_to", "reflect_pct")


@dataclass(slots=True)
class Granted:
    """The immunities that scripts have given an actor."""

    names: set[str] = field(default_factory=set)


def has_any(actor: Actor) -> bool:
    """Tell whether anything might keep a spell off this actor, or turn it back."""
    if actor.spec.immune_to or Granted in actor.state:
        return True
    return bool(actor.auras) and not actor.aura_keys.isdisjoint(_AURA_KEYS)


def first(actor: Actor, names: Iterable[str]) -> str | None:
    """Return the first of these schools, tags or spells to which the actor is immune."""
    if not has_any(actor):
        return None
    immune_to = set(actor.spec.immune_to)
    if Granted in actor.state:
        immune_to |= actor.state[Granted].names
    for active in actor.every_aura():
        for part in active.parts:
            immune_to.update(part.immune_to)
    return next((name for name in names if name in immune_to), None)


def to_spell(caster: Actor, target: Actor, key: str, spell: Spell) -> str | None:
    """Return what makes `target` immune to a whole spell. A friend's school is never kept out."""
    names = [key]
    if spell.ignores_immunity != "all":
        names += spell.spell_tags
    if spell.ignores_immunity == "none" and not (target is caster or caster.is_friend_of(target)):
        names += (spell.school, *spell.other_schools)
    return first(target, names)
