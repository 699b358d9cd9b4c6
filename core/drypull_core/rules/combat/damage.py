"""The one path that all damage takes, and the one for healing."""

from __future__ import annotations

from decimal import Decimal

from drypull_core.engine.actor import Actor, key_of
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import Damage, Heal, Missed
from drypull_core.rules.basics import modifiers, moments
from drypull_core.rules.combat import lifecycle, threat
from drypull_core.schema.base import School
from drypull_core.schema.rules import DefenceRules
from drypull_core.support import limits

_ONE = Decimal(1)


def attack_roll(world: World, actor: Actor, offhand: bool = False) -> int:
    """Roll an actor's attack damage once."""
    span = actor.spec.offhand_damage if offhand else actor.spec.attack_damage
    return world.dice.roll(actor.key, "attack", span) + actor.spec.bonus_damage


def misses(world: World, source: Actor, target: Actor) -> bool:
    """Roll whether an attack misses."""
    return world.dice.chance(source.key, "miss", target.spec.miss_pct)


def miss(world: World, source: Actor, target: Actor, spell: str | None) -> None:
    """Report a miss, which starts a fight as a hit does."""
    world.emit(Missed(source.key, target.key, spell))
    threat.add(world, target, source, 0)


def mitigate(
    rules: DefenceRules, amount: int, school: School, target: Actor, attacker_level: int
) -> int:
    """Return what gets through a flat defence, or one derived from a rating; rounded down."""
    spec = target.spec
    flat_pct = spec.armor_pct if school == "physical" else spec.resist_pct.get(school)
    if flat_pct is not None:
        return amount * (100 - flat_pct) // 100
    if school == "physical":
        cut = spec.armor
        whole = spec.armor + rules.armor_base + rules.armor_per_level * attacker_level
    else:
        cut = spec.resistance.get(school, 0) * rules.cap_pct
        whole = rules.resistance_per_level * attacker_level * 100
    if cut * 100 > rules.cap_pct * whole:
        cut, whole = rules.cap_pct, 100
    return amount * (whole - cut) // whole


def deal(
    world: World,
    source: Actor | None,
    target: Actor,
    amount: int,
    *,
    spell: str | None = None,
    school: School = "physical",
    periodic: bool = False,
    hop: int | None = None,
    threat_factor: Decimal = _ONE,
) -> None:
    """Hurt a living actor. With no source, nothing raises or cuts the amount."""
    if not target.alive:
        return
    if target.evading:
        world.why("damage", target.key, "evading", "", source)
        return
    critical = False
    dealt = amount = _bounded(amount)
    if source is not None:
        rules = world.content.rules
        if source.spec.crit_pct and not periodic and not target.spec.crit_immune:
            critical = world.dice.chance(source.key, "crit", source.spec.crit_pct)
        if critical:
            amount = amount * rules.crit_damage_pct // 100
        amount = _bounded(amount * modifiers.scale_pct(source, "damage_done_pct") // 100)
        dealt = mitigate(rules.defence, amount, school, target, source.spec.level)
        dealt = _bounded(dealt * modifiers.scale_pct(target, "damage_taken_pct") // 100)
    mitigated = max(amount - dealt, 0)
    altered = moments.DAMAGING(world, target, source, dealt, spell)
    if not target.alive:
        return
    dealt = dealt if altered is None else altered
    target.health = health = max(target.health - dealt, 0)
    world.emit(
        Damage(
            key_of(source), target.key, spell, dealt, health, school, mitigated, critical, periodic,
            hop,
        )
    )  # fmt: skip
    if not health:
        lifecycle.kill(world, target, source)
        return
    moments.HURT(world, target, source, dealt, periodic)
    if source is not None:
        top, bottom = threat_factor.as_integer_ratio()
        threat.add(world, target, source, dealt * top // bottom)


def heal(
    world: World,
    source: Actor | None,
    target: Actor,
    amount: int,
    *,
    spell: str | None = None,
    periodic: bool = False,
    hop: int | None = None,
) -> None:
    """Heal a living actor. What is restored draws the attention of its foes."""
    if not target.alive:
        return
    amount = _bounded(amount)
    restored = min(amount, target.spec.max_health - target.health)
    target.health += restored
    over = amount - restored
    world.emit(Heal(key_of(source), target.key, spell, amount, target.health, over, periodic, hop))
    moments.HEALED(world, target, source, restored)
    if source is not None and target.threat:
        share = restored * world.content.rules.threat.heal_pct // 100 // len(target.threat)
        for foe in list(target.threat):
            threat.add(world, foe, source, share)


def _bounded(amount: int) -> int:
    """Cap an amount, since factors multiply it past what a replay's integers hold."""
    if not isinstance(amount, int) or amount < 0:
        raise ValueError(f"an amount is a whole number from 0 up, not {amount!r}")
    return amount if amount < limits.NUMBER else limits.NUMBER
