"""One tick of an aura, and the draining and leeching that spells share with it."""

from __future__ import annotations

from decimal import Decimal

from drypull_core.engine.actor import ActiveAura, Actor
from drypull_core.engine.world import World
from drypull_core.rules.basics import mana, moments
from drypull_core.rules.combat import damage
from drypull_core.schema.spells import AuraPart
from drypull_core.support.exact import times


def is_periodic(part: AuraPart) -> bool:
    """Tell whether a part has anything to do on a tick."""
    health = part.damage or part.heal or part.damage_max_pct or part.heal_max_pct
    return bool(health or part.mana_gain or part.mana_gain_pct or part.mana_drain or part.trigger)


def tick(world: World, actor: Actor, active: ActiveAura, part: AuraPart) -> None:
    """Do what one part of an aura does on each tick."""
    source, spell, spec = active.source, active.spell, actor.spec

    def amount(roll: int | tuple[int, int], share_pct: int = 0, whole: int = 0) -> int:
        return (world.dice.roll(actor.key, "aura", roll) + whole * share_pct // 100) * active.stacks

    drained = drain(world, source, actor, amount(part.mana_drain), part.leech_factor)
    burnt = times(drained, part.burn_factor)
    if part.damage or part.damage_max_pct or burnt:
        share = -(-spec.max_health * part.damage_max_pct * active.stacks // 100)
        lost = damage.deal(
            world, source, actor, amount(part.damage) + share + burnt, spell=spell,
            school=active.aura.school, periodic=True, aura=active, unmodified=bool(share),
        )  # fmt: skip
        if source is not None:
            if not part.mana_drain:
                leech(world, source, lost, part.leech_factor, spell, periodic=True)
            moments.STRUCK(world, source, actor, "tick", False)
    idle = active.ends_ms is None and actor.health >= spec.max_health
    if (part.heal or part.heal_max_pct) and (world.content.rules.auras.idle_heals_tick or not idle):
        healing = amount(part.heal, part.heal_max_pct, spec.max_health)
        damage.heal(world, source, actor, healing, spell=spell, periodic=True)
    if part.mana_gain or part.mana_gain_pct:
        mana.change(world, actor, amount(part.mana_gain, part.mana_gain_pct, spec.max_mana))
    if part.trigger is not None:
        moments.AURA_TRIGGERING(world, actor, active, part.trigger)


def drain(world: World, source: Actor | None, actor: Actor, most: int, factor: Decimal) -> int:
    """Take mana, give the source its share, and return what was taken."""
    taken = -mana.change(world, actor, -most) if most else 0
    if taken and source is not None and source is not actor:
        mana.change(world, source, times(taken, factor))
    return taken


def leech(
    world: World, source: Actor, lost: int, factor: Decimal, spell: str | None, periodic: bool
) -> None:
    """Heal the source for its share of the health that its target lost."""
    if gain := times(lost, factor):
        damage.heal(world, source, source, gain, spell=spell, periodic=periodic, draws_threat=False)
