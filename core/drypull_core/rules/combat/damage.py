"""The one path that all damage takes, and the one for healing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from drypull_core.engine.actor import ActiveAura, Actor, key_of
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import Damage, Heal, Missed
from drypull_core.rules.basics import immunity, modifiers, moments
from drypull_core.rules.combat import auras, lifecycle, ratings, threat
from drypull_core.schema.base import School
from drypull_core.schema.rules import DefenceRules
from drypull_core.schema.spells import Spell
from drypull_core.support import limits
from drypull_core.support.exact import times

_ONE = Decimal(1)
_PLAIN = Spell()
_TICK = Spell(bonus_done_factor=Decimal(0), bonus_taken_factor=Decimal(0))
"""Ticks gain nothing from flat bonuses."""


class _Blow(Struct):
    """What some damage comes from."""

    spell: Spell
    schools: tuple[School, ...]
    periodic: bool
    aura: ActiveAura | None
    unmodified: bool


def attack_roll(world: World, actor: Actor, offhand: bool = False) -> int:
    """Roll an actor's attack damage once."""
    span = actor.spec.offhand_damage if offhand else actor.spec.attack_damage
    if world.content.rules.mu.upper_ends_excluded and isinstance(span, tuple):
        span = span[0], max(span[1] - 1, span[0])
    amount = world.dice.roll(actor.key, "attack", span) + actor.spec.bonus_damage
    if not actor.auras:
        return amount
    amount += modifiers.total(actor, "attack_power") * actor.spec.swing_ms // 14_000
    return max(amount, 0) * modifiers.scale_pct(actor, "attack_damage_pct") // 100


def can_miss(world: World, source: Actor, target: Actor) -> bool:
    """Tell whether there is anything to roll for a miss."""
    rated = world.content.rules.mu.rated_combat
    return rated or bool(target.spec.miss_pct or source.auras or target.auras)


def misses(world: World, source: Actor, target: Actor, attack_class: str = "melee") -> bool:
    """Roll whether an attack misses."""
    if world.content.rules.mu.rated_combat and ratings.misses(world, source, target):
        return True
    pct = target.spec.miss_pct
    if source.auras or target.auras:
        by_weapon = attack_class in ("melee", "ranged")
        pct += modifiers.total(source, "miss_pct" if by_weapon else "spell_miss_pct")
        pct += modifiers.total(target, "avoid_pct") if attack_class == "melee" else 0
    return pct > 0 and world.dice.chance(source.key, "miss", pct)


def miss(world: World, source: Actor, target: Actor, spell: str | None) -> None:
    """Report a miss, which starts a fight as a hit does."""
    world.emit(Missed(source.key, target.key, spell))
    threat.add(world, target, source, 0)


def mitigate(
    rules: DefenceRules, amount: int, school: School, target: Actor, attacker_level: int
) -> int:
    """Return what gets through a flat defence, or one derived from a rating."""
    spec = target.spec
    flat_pct = spec.armor_pct if school == "physical" else spec.resist_pct.get(school)
    if flat_pct is not None:
        return amount * (100 - flat_pct) // 100
    if not (target.auras or (spec.armor if school == "physical" else spec.resistance)):
        return amount
    if school == "physical":
        cut = _rating(target, spec.armor, school)
        whole = cut + rules.armor_base + rules.armor_per_level * attacker_level
        if rules.steep_from_level is not None:
            whole += (
                rules.armor_per_level * max(attacker_level - rules.steep_from_level, 0) * 9 // 2
            )
    else:
        cut = _rating(target, spec.resistance.get(school, 0), school) * rules.cap_pct
        whole = rules.resistance_per_level * attacker_level * 100
    if cut * 100 > rules.cap_pct * whole:
        cut, whole = rules.cap_pct, 100
    return (amount * (whole - cut) + (whole - 1 if rules.rounds_up else 0)) // whole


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
    aura: ActiveAura | None = None,
    unmodified: bool = False,
    meanwhile: Callable[[], None] | None = None,
) -> int:
    """Hurt a living actor, and return the health lost. With no source, the amount is exact.

    `aura` is the one whose tick this is. What is `unmodified` only a shield can lessen.
    `meanwhile` is called once the amount is worked out, before it lands.
    """
    if not target.alive:
        return 0
    if target.evading:
        world.why("damage", target.key, "evading", "", source)
        return 0
    if type(amount) is not int or not 0 <= amount < limits.NUMBER:
        amount = _bounded(amount)
    mitigated, critical, absorbed = 0, False, 0
    if source is None or aura is not None or meanwhile or _may_alter(world, source, target):
        cast = _spell_of(world, spell)
        blow = _Blow(cast, (school, *cast.other_schools), periodic, aura, unmodified)
        if (worked_out := _work_out(world, source, target, amount, blow, meanwhile)) is None:
            return 0
        amount, mitigated, critical, absorbed = worked_out
    dealt = amount
    if world.listeners[moments.DAMAGING]:
        altered = moments.DAMAGING(world, target, source, amount, spell)
        if not target.alive:
            return 0
        dealt = amount if altered is None else altered
    lost = dealt if dealt < target.health else target.health
    target.health -= lost
    target.place.unhurt.discard(target.spec.team)
    world.emit(
        Damage(
            source.key if source else None, target.key, spell, amount, target.health, school,
            mitigated, critical, periodic, hop, absorbed,
        )
    )  # fmt: skip
    if not target.health:
        lifecycle.kill(world, target, source)
        return lost
    if target.auras and (dealt or absorbed):
        auras.on_damage(world, target, dealt, spell, periodic)
    for listener in world.listeners[moments.HURT]:
        listener(world, target, source, dealt, periodic)
    if source is not None and (target.threat or _spell_of(world, spell).provokes):
        caused = dealt if threat_factor == _ONE else times(dealt, threat_factor)
        if source.auras:
            schools = (school, *_spell_of(world, spell).other_schools)
            caused = caused * modifiers.scale_pct(source, "threat_pct", schools) // 100
        threat.add(world, target, source, caused)
    return lost


def heal(
    world: World,
    source: Actor | None,
    target: Actor,
    amount: int,
    *,
    spell: str | None = None,
    periodic: bool = False,
    hop: int | None = None,
    draws_threat: bool = True,
) -> None:
    """Heal a living actor. What is restored draws the attention of its foes."""
    if not target.alive:
        return
    amount = _bounded(amount)
    cast = _TICK if periodic else _spell_of(world, spell)
    if source is not None:
        amount = _modified(world, source, "healing_done", amount, (), cast.bonus_done_factor)
    amount = _modified(world, target, "healing_taken", amount, (), cast.bonus_taken_factor)
    restored = min(amount, target.spec.max_health - target.health)
    target.health += restored
    over = amount - restored
    world.emit(Heal(key_of(source), target.key, spell, amount, target.health, over, periodic, hop))
    moments.HEALED(world, target, source, restored)
    if source is not None and target.threat and draws_threat:
        threat.assist(world, source, target, restored * world.content.rules.threat.heal_pct // 100)


def _spell_of(world: World, key: str | None) -> Spell:
    return world.content.spells.get(key, _PLAIN) if key else _PLAIN


def _may_alter(world: World, source: Actor, target: Actor) -> bool:
    """Tell whether a blow might land for anything but its bare amount."""
    if source.auras or target.auras or source.spec.crit_pct or immunity.Granted in target.state:
        return True
    return not target.spec.undefended or world.content.rules.mu.rated_combat


def _work_out(
    world: World,
    source: Actor | None,
    target: Actor,
    amount: int,
    blow: _Blow,
    meanwhile: Callable[[], None] | None,
) -> tuple[int, int, bool, int] | None:
    """Return what lands, what was mitigated, whether it is critical, and what was absorbed.

    Return None when the target is immune, or has died meanwhile.
    """
    exact = source is None and not blow.periodic
    may_be_immune = not exact and immunity.has_any(target) and blow.spell.ignores_immunity == "none"
    if may_be_immune and _immune(world, source, target, blow):
        return None
    dealt, critical, absorbed = amount, False, 0
    if source is not None and not blow.unmodified:
        if source.auras or target.auras or source.spec.crit_pct or blow.aura is not None:
            amount, critical = _as_dealt(world, source, target, amount, blow)
        dealt = _as_taken(world, source, target, amount, blow)
    if meanwhile is not None:
        meanwhile()
        if not target.alive:
            return None
    if "absorb" in target.aura_keys and not exact:
        absorbed = auras.absorb(world, target, dealt, blow.schools)
        if not target.alive:
            return None
    return dealt - absorbed, amount - dealt if amount > dealt else 0, critical, absorbed


def _immune(world: World, source: Actor | None, target: Actor, blow: _Blow) -> bool:
    """Tell whether damage of these schools cannot touch the target, and say so if it cannot."""
    name = immunity.first(target, (each + end for each in blow.schools for end in ("", "_damage")))
    if name is None:
        return False
    world.why("damage", target.key, "immune", f"to {name}", source)
    if source is not None:
        threat.add(world, target, source, 0)
    return True


def _as_dealt(
    world: World, source: Actor, target: Actor, amount: int, blow: _Blow
) -> tuple[int, bool]:
    """Return an amount after its source's critical hit and auras, and whether it was critical."""
    if blow.aura is not None and blow.aura.done_pct is not None:
        return _bounded(amount * blow.aura.done_pct // 100), False
    critical, pct = False, source.spec.crit_pct
    if source.auras or target.auras:
        pct += modifiers.total(source, "crit_pct") + modifiers.total(target, "crit_taken_pct")
    if pct > 0 and not blow.periodic and not target.spec.crit_immune:
        critical = world.dice.chance(source.key, "crit", pct)
    if critical:
        amount = amount * world.content.rules.crit_damage_pct // 100
    elif not source.auras:
        return amount, False
    factor = (_TICK if blow.periodic else blow.spell).bonus_done_factor
    return _modified(world, source, "damage_done", amount, blow.schools, factor), critical


def _as_taken(world: World, source: Actor, target: Actor, amount: int, blow: _Blow) -> int:
    """Return an amount after its target's defences and auras."""
    rules = world.content.rules
    if rules.defence.rounds_up and target.auras:
        amount = _after_auras(world, source, target, amount, blow)
    if not (blow.spell.ignores_armor or (blow.aura is not None and "bleed" in blow.aura.tags)):
        amount = mitigate(rules.defence, amount, blow.schools[0], target, source.spec.level)
    if rules.mu.rated_combat and not blow.periodic:
        amount = ratings.after_defence(source, target, amount)
    if rules.defence.rounds_up or (not target.auras and amount < limits.NUMBER):
        return amount
    return _after_auras(world, source, target, amount, blow)


def _after_auras(world: World, source: Actor, target: Actor, amount: int, blow: _Blow) -> int:
    spell = _TICK if blow.periodic else blow.spell
    factor = spell.bonus_taken_factor
    if spell.npc_bonus_taken_factor is not None and source.spec.npc:
        factor = spell.npc_bonus_taken_factor
    return _modified(world, target, "damage_taken", amount, blow.schools, factor)


def _modified(
    world: World, actor: Actor, key: str, amount: int, schools: Sequence[School], share: Decimal
) -> int:
    """Return an amount after a `share` of what the auras have under `key`, and then its `_pct`."""
    if actor.auras:
        flat = modifiers.total(actor, key, schools)
        amount = max(amount + int(flat * Fraction(share)), 0) if flat else amount
        if world.content.rules.auras.rounds_once:
            amount = modifiers.scaled_once(actor, f"{key}_pct", schools, amount)
        else:
            amount = amount * modifiers.scale_pct(actor, f"{key}_pct", schools) // 100
    return _bounded(amount)


def _rating(actor: Actor, rating: int, school: School) -> int:
    if not actor.auras:
        return rating
    rating = max(rating + modifiers.total(actor, "defence", (school,)), 0)
    return _bounded(rating * modifiers.scale_pct(actor, "defence_pct", (school,)) // 100)


def _bounded(amount: int) -> int:
    """Cap an amount, since factors multiply it past what a replay's integers hold."""
    if not isinstance(amount, int) or amount < 0:
        raise ValueError(f"an amount is a whole number from 0 up, not {amount!r}")
    return amount if amount < limits.NUMBER else limits.NUMBER
