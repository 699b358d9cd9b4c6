"""Actions that cast spells, or change auras and immunities."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.azerothcore.creatures.movers import pursuit
from drypull_core.azerothcore.creatures.movers.roaming import Flee
from drypull_core.azerothcore.creatures.templates import is_always_rooted
from drypull_core.azerothcore.creatures.units import MELEE_YARDS, Creature, GameObject, Unit
from drypull_core.azerothcore.declarations.script_row import CastFlag
from drypull_core.azerothcore.smartai.actions.moves import combat_movement
from drypull_core.azerothcore.smartai.brain import brain_of
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.polls import stacks_of
from drypull_core.azerothcore.smartai.registry import action
from drypull_core.azerothcore.spells import casters
from drypull_core.rules.combat import auras
from drypull_core.rules.spells import cast_checks, casting
from drypull_core.schema.spells import Spell

_INTERRUPTING, _TRIGGERED = int(CastFlag.INTERRUPTING), int(CastFlag.TRIGGERED)
_UNLESS_AURA, _FROM_RANGE = int(CastFlag.UNLESS_AURA_PRESENT), int(CastFlag.FROM_RANGE)
_UNLESS_ONE_ENEMY, _ON_MANA_USERS = int(CastFlag.UNLESS_ONE_ENEMY), int(CastFlag.ON_MANA_USERS)
_CHASING_WITHOUT_SIGHT = int(CastFlag.CHASING_WITHOUT_SIGHT)
_WAIVES_COST, _WAIVES_CAST_TIME, _WAIVES_CROWD_CONTROL, _ALL_WAIVED = 0x4, 0x80, 0x10000, 0x7FFFF
"""In `trigger_flags`."""
_ROUNDING_YARDS = 0.001
_LOW_MANA_PCT = 10

Refusal = tuple[str, str]
"""A reason, and its detail."""


@action(needs_targets=True, reports=True)
def cast(run: Run, spell: int, cast_flags: int, trigger_flags: int, targets_limit: int) -> None:
    """When every cast fails, the link is skipped and the row is left to try again."""
    me, key = run.script.creature, _key(run, spell)
    if key is None:
        return
    run.targets = targets = _units(run.some_of(run.targets, targets_limit))
    refusal: Refusal = ("no_target", "")
    failed = succeeded = False
    for target in targets:
        if me is None:
            refusal = _attempt(run, run.script.me, key, target, _TRIGGERED) or refusal
        elif skipped := _reason_to_skip(me, target, spell, cast_flags):
            refusal = skipped
        else:
            fault = _cast_at(run, me, key, target, cast_flags, trigger_flags)
            refusal = fault or refusal
            # A cast that another is in the way of is lost, and counts as done.
            if fault is None or fault[0] == "casting":
                succeeded = True
            else:
                failed = True
    if not run.said:
        run.hold(*refusal)
    if failed and not succeeded:
        run.retry_later()


@action(needs_targets=True, reports=True)
def self_cast(
    run: Run, spell: int, cast_flags: int, trigger_flags: int, targets_limit: int
) -> None:
    targets = _units(run.some_of(run.targets, targets_limit))
    _cast_all(run, [(each, each) for each in targets], spell, cast_flags, trigger_flags)


@action(needs_targets=True, reports=True)
def invoker_cast(
    run: Run, spell: int, cast_flags: int, trigger_flags: int, targets_limit: int
) -> None:
    invoker = run.script.last_invoker()
    senders = _units([invoker] if invoker else [])
    targets = _units(run.some_of(run.targets, targets_limit))
    pairs = [(caster, target) for caster in senders for target in targets]
    _cast_all(run, pairs, spell, cast_flags, trigger_flags)


@action(needs_targets=True, reports=True)
def cross_cast(run: Run, spell: int, cast_flags: int) -> None:
    inner = run.row.inner_target
    senders = _units(run.find(inner)) if inner else []
    pairs = [(caster, target) for caster in senders for target in _units(run.targets)]
    _cast_all(run, pairs, spell, cast_flags, 0)


@action(needs_targets=True, reports=True)
def custom_cast(run: Run, me: Creature, spell: int, cast_flags: int) -> None:
    pairs = [(me, target) for target in _units(run.targets)]
    points = run.row.action.values[2:5]
    refusal = _cast_all(run, pairs, spell, cast_flags, 0, points)
    if cast_flags & _FROM_RANGE and (known := run.world.content.spells.get(f"spell_{spell}")):
        stays_back = refusal is None or refusal[0] == "out_of_range"
        brain_of(me).keep_distance(_stand_off_yards(known) if stays_back else 0)


@action(each=Unit, reports=True)
def add_aura(run: Run, target: Unit, spell: int) -> None:
    if (key := _key(run, spell)) and _units([target]) and target.present:
        run.fired()
        casting.add_aura(run.world, target.actor, target.actor, key)


@action(each=Unit)
def remove_aura(run: Run, target: Unit, spell: int, charges: int) -> None:
    if not spell:
        auras.remove_all(run.world, target.actor)
    elif charges:
        auras.spend_charges(run.world, target.actor, f"spell_{spell}", charges)
    else:
        auras.remove(run.world, target.actor, f"spell_{spell}")


@action(each=Unit)
def interrupt(run: Run, target: Unit, spell: int) -> None:
    casting.interrupt(run.world, target.actor, f"spell_{spell}" if spell else None, "by a script")


@action("add_immunity", "remove_immunity", each=Unit)
def switch_immunity(run: Run, target: Unit, kind: int, value: int) -> None:
    casters.change_immunity(target.actor, kind, value, run.row.action.name == "add_immunity")


def _cast_at(
    run: Run, me: Creature, key: str, target: Unit, flags: int, trigger_flags: int
) -> Refusal | None:
    """Cast on one target, or move so as to be able to."""
    spell, brain = run.world.content.spells[key], brain_of(me)
    if flags & _INTERRUPTING:
        casting.interrupt(run.world, me.actor, None, f"began {spell.name}")
    if target is not me:
        gap, in_sight = max(me.gap_to(target), 0), me.has_sight_of(target)
        if in_sight and _should_back_away(me, target, spell, gap):
            _back_away(me, target, spell, gap)
            return "too_close", f"it backs away from {target.actor.name}, who is rooted"
        if in_sight and gap > float(spell.range_yards) + _ROUNDING_YARDS:
            if flags & _FROM_RANGE and not is_always_rooted(me):
                brain.keep_distance(_stand_off_yards(spell))
            return "out_of_range", f"{gap:.1f} yd between them, and it reaches {spell.range_yards}"
        if gap < spell.min_range_yards or (spell.needs_sight and not in_sight):
            if not is_always_rooted(me):
                brain.keep_distance(0)
                if flags & _CHASING_WITHOUT_SIGHT:
                    combat_movement(run, me, 1)
            return ("too_close" if in_sight else "no_sight"), target.actor.name
    refusal = _attempt(run, me, key, target, flags, trigger_flags)
    if refusal is not None and flags & _FROM_RANGE:
        brain.keep_distance(_stand_off_yards(spell) if refusal[0] == "out_of_range" else 0)
    return refusal


def _cast_all(
    run: Run,
    pairs: Sequence[tuple[Unit, Unit]],
    spell: int,
    flags: int,
    trigger_flags: int,
    points: tuple[int, ...] = (),
) -> Refusal | None:
    """Have each caster cast on its target. These casts are never tried again."""
    key = _key(run, spell)
    refusal: Refusal = ("no_target", "")
    if key is None:
        return refusal
    for caster, target in pairs:
        if flags & _UNLESS_AURA and stacks_of(target, spell):
            refusal = "no_effect", f"{target.actor.name} has its aura"
            continue
        if flags & _INTERRUPTING:
            casting.interrupt(run.world, caster.actor, None, "by a script")
        refusal = _attempt(run, caster, key, target, flags, trigger_flags, points) or refusal
    if run.said:
        return None
    run.hold(*refusal)
    return refusal


def _attempt(
    run: Run,
    caster: Unit,
    key: str,
    target: Unit,
    flags: int,
    trigger_flags: int = 0,
    points: tuple[int, ...] = (),
) -> Refusal | None:
    if not (caster.present and target.present):
        return "no_target", "it is not in the world"
    waived = (trigger_flags or _ALL_WAIVED) if flags & _TRIGGERED else 0
    fleeing = isinstance(caster, Creature) and isinstance(caster.motion.top, Flee)
    if fleeing and not waived & _WAIVES_CROWD_CONTROL:
        return "feared", "it is running away"
    how = casting.How(
        instant=bool(waived & _WAIVES_CAST_TIME),
        free=bool(waived & _WAIVES_COST),
        unhindered=bool(waived & _WAIVES_CROWD_CONTROL),
        amounts=tuple(each or None for each in points),
        on_start=run.fired,
    )
    reason = casting.attempt(run.world, caster.actor, key, target.actor, how)
    if reason is None:
        if isinstance(caster, Creature) and caster.actor.cast is not None:
            _notice_cast(run, caster)
        return None
    if reason == "in_progress" and caster.actor.cast is not None:
        return "casting", caster.actor.cast.spell.name
    return reason, cast_checks.explain(caster.actor, reason, target.actor)


def _notice_cast(run: Run, caster: Creature) -> None:
    """A cast stops a creature, and holds up its rows. Its own script plans for that anyway."""
    if caster.motion.legs or caster is not run.script.me:
        caster.stir()


def _reason_to_skip(me: Creature, target: Unit, spell: int, flags: int) -> Refusal | None:
    if flags & _UNLESS_AURA and stacks_of(target, spell):
        return "no_effect", f"{target.actor.name} has its aura"
    if flags & _UNLESS_ONE_ENEMY and len(me.listed) <= 1:
        return "no_target", "it needs two on its threat list"
    if flags & _ON_MANA_USERS and not (target.has_mana and target.actor.mana):
        return "no_target", f"{target.actor.name} has no mana"
    return None


def _should_back_away(me: Creature, target: Unit, spell: Spell, gap: float) -> bool:
    """A caster with mana to spare first steps out of a rooted target's reach."""
    actor = me.actor
    if not (target.actor.frozen or (isinstance(target, Creature) and target.rooted)):
        return False
    close = spell.range_yards > MELEE_YARDS and gap <= me.melee_yards(target)
    flush = actor.mana * 100 > _LOW_MANA_PCT * actor.spec.max_mana
    return close and flush and cast_checks.cost(actor, spell) < actor.mana and not actor.silenced


def _back_away(me: Creature, target: Unit, spell: Spell, gap: float) -> None:
    victim, mover = me.victim, me.motion.top
    if is_always_rooted(me) or victim is None or not me.is_in_melee(victim):
        return
    melee_yards = me.melee_yards(victim)
    wanted = max(me.melee_yards(target), float(spell.min_range_yards)) - gap + MELEE_YARDS
    wanted = min(wanted, float(spell.range_yards))
    if isinstance(mover, pursuit.Chase):
        mover.back_away(me, 1 + max(1.5 * melee_yards, melee_yards + wanted))


def _stand_off_yards(spell: Spell) -> float:
    return max(float(spell.range_yards) - MELEE_YARDS, 0)


def _key(run: Run, spell_id: int) -> str | None:
    key = f"spell_{spell_id}"
    if key in run.world.content.spells:
        return key
    run.hold("missing", f"spell {spell_id}")
    return None


def _units(targets: list[Unit]) -> list[Unit]:
    return [each for each in targets if not isinstance(each, GameObject)]
