"""Whether a cast may begin, or land, and the reason when it may not."""

from __future__ import annotations

from decimal import Decimal
from typing import NamedTuple

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.basics import bodies, modifiers, moments, needs
from drypull_core.rules.combat import dispels
from drypull_core.rules.spells import summons
from drypull_core.rules.spells.cooldowns import Cooldowns
from drypull_core.schema.spells import Spell
from drypull_core.space.geometry import NEIGHBOUR2, Point, distance2
from drypull_core.space.sight import in_sight
from drypull_core.support import limits, text

Aim = Actor | Point | None

_NONE = Decimal(0)
_MELEE_SPARE_YARDS = Decimal("0.667")
"""Two bodies may be this much bigger than usual before a swing reaches any further."""


class Fault(NamedTuple):
    """Why a cast is turned down."""

    reason: str
    detail: str = ""


def refusal(
    world: World, caster: Actor, key: str, spell: Spell, aim: Aim, free: bool = False
) -> str | None:
    """Return the reason why a cast cannot begin. Walking is left to the caller."""
    if reason := _caster_fault(world, caster, key, spell) or aim_fault(world, caster, spell, aim):
        return reason
    if (spell.mana or spell.mana_pct) and not (free or affords(world, caster, spell)):
        return "no_power"
    if world.listeners[moments.MAY_CAST] and _is_forbidden(world, caster, key, aim):
        return "forbidden"
    if spell.is_one_blow and spell.to != "pet":
        return None
    return _idle_fault(world, caster, spell, aim)


def trigger_refusal(
    world: World, caster: Actor, key: str, spell: Spell, aim: Aim, by_aura: bool
) -> str | None:
    """Return the reason why a triggered cast cannot go. It minds its aim, and little else."""
    if not caster.alive and by_aura and "dead" not in spell.usable_while:
        return "caster_dead"
    if _is_forbidden(world, caster, key, aim):
        return "forbidden"
    if by_aura and aim is caster and spell.target == "enemy":
        return None
    return aim_fault(world, caster, spell, aim)


def fault_of(world: World, caster: Actor, key: str, aim: Aim, reason: str) -> Fault:
    """Return a reason with the words that go with it."""
    spell, target = world.content.spells[key], aim if isinstance(aim, Actor) else None
    if reason == "forbidden":
        return Fault(reason, moments.MAY_CAST(world, caster, key, target) or "")
    if reason == "target_unfit" and target is not None:
        return Fault(reason, needs.unmet(spell.target_needs, caster, target))
    detail = explain(caster, reason, aim) or explain_caster(world, caster, reason, key, spell)
    return Fault(reason, detail)


def ready(world: World, caster: Actor, key: str, spell: Spell) -> bool:
    """Tell whether the spell's own cooldown, its group's and the global one are over."""
    cooldowns = caster.state[Cooldowns]
    if spell.gcd and cooldowns.gcd_ends_ms > world.ms:
        return False
    waits = cooldowns.ready_ms.get(key, 0) > world.ms
    if not waits and cooldowns.groups_ms:
        waits = cooldowns.groups_ms.get(spell.cooldown_group, 0) > world.ms
    return not waits or bool(caster.spec.npc and not world.content.rules.creatures.obey_cooldowns)


def cost(caster: Actor, spell: Spell) -> int:
    """Return what a spell costs this caster, whether or not it has to pay."""
    spec, price = caster.spec, spell.mana
    if spell.mana_pct:
        base_mana = spec.max_mana if spec.base_mana is None else spec.base_mana
        price += (
            (spec.max_health if spell.paid_in == "health" else base_mana) * spell.mana_pct // 100
        )
    if price and caster.auras:
        return price * modifiers.scale_pct(caster, "cost_pct", (spell.school,)) // 100
    return price


def due(world: World, caster: Actor, spell: Spell) -> int:
    """Return what this caster has to pay."""
    spec = caster.spec
    if spell.paid_in == "other" and not spec.npc:
        return 0
    unpaid = spell.paid_in != "health" and spec.npc and not spec.max_mana
    free = unpaid and world.content.rules.creatures.free_without_mana
    return 0 if free or spec.object else cost(caster, spell)


def affords(world: World, caster: Actor, spell: Spell) -> bool:
    """Tell whether the caster can pay."""
    if not (spell.mana or spell.mana_pct):
        return True
    means = {"mana": caster.mana, "health": caster.health - 1, "other": 0}[spell.paid_in]
    return due(world, caster, spell) <= means


def aim_fault(
    world: World, caster: Actor, spell: Spell, aim: Aim, landing: bool = False
) -> str | None:
    """Return what is wrong with the target, its distance or the line to it."""
    if spell.target == "self":
        return None
    grid = caster.place.grid
    if isinstance(aim, Actor):
        if not _suits(world, caster, spell, aim):
            return "bad_target"
        if not aim.alive and not (spell.hits_dead and aim.key in world.actors):
            return "target_dead"
        if spell.target_needs and needs.unmet(spell.target_needs, caster, aim):
            return "target_unfit"
        at = aim.at
    elif aim is None or spell.target != "ground" or not grid.inside(aim):
        return "bad_target"
    else:
        at = aim
    if reason := _range_fault(world, caster, spell, aim, landing):
        return reason
    return "no_sight" if spell.needs_sight and not in_sight(grid, caster.at, at) else None


def range2(world: World, caster: Actor, spell: Spell, landing: bool = False) -> int:
    """Return the greatest squared distance at which the spell may begin, or land."""
    rules = world.content.rules.range
    limit2 = caster.place.grid.limit2(_range_yards(world, spell, landing), rules.inclusive)
    return max(limit2, NEIGHBOUR2)


def in_channel_range(world: World, caster: Actor, spell: Spell, actor: Actor) -> bool:
    """Tell whether a channel can go on holding its aura on someone."""
    if actor.place is not caster.place:
        return False
    radii = [each.area.radius_yards for each in spell.effects.values() if each.area]
    yards = spell.range_yards or max(radii, default=Decimal(0))
    yards += _slack_yards(world, yards) + 2 * world.content.rules.range.reach_yards
    yards += caster.bulk_yards + actor.bulk_yards
    return bodies.within(caster.place.grid, bodies.position(caster), bodies.position(actor), yards)


def _caster_fault(world: World, caster: Actor, key: str, spell: Spell) -> str | None:
    if not caster.alive and "dead" not in spell.usable_while:
        return "caster_dead"
    if caster.stunned or caster.feared or caster.confused:
        for state in ("stunned", "feared", "confused"):
            if getattr(caster, state) and state not in spell.usable_while:
                return state
    if caster.flying:
        return "moving"
    casting = caster.cast is not None and not caster.cast.channelling
    if casting and (not caster.spec.npc or world.content.rules.creatures.finish_casts):
        return "in_progress"
    if not ready(world, caster, key, spell):
        return "not_ready"
    if caster.state[Cooldowns].locked_ms and _locked_ms(caster, spell) > world.ms:
        return "locked_out"
    if caster.threat and not spell.usable_in_combat:
        return "in_combat"
    if caster.silenced and spell.prevented_by == "silence":
        return "silenced"
    if caster.pacified and spell.prevented_by == "pacify":
        return "pacified"
    unfit = spell.caster_needs and needs.unmet(spell.caster_needs, caster, caster)
    return "caster_unfit" if unfit else None


def _is_forbidden(world: World, caster: Actor, key: str, aim: Aim) -> bool:
    return moments.MAY_CAST(world, caster, key, aim if isinstance(aim, Actor) else None) is not None


def _idle_fault(world: World, caster: Actor, spell: Spell, aim: Aim) -> str | None:
    """Return the reason when a spell could do nothing, such as a rooted charge."""
    effects = spell.effects.values() if spell.effects else (spell,)
    for each in effects:
        if each.to == "pet" or each.charge or each.summon or each.dispel:
            break
    else:
        return None
    if caster.frozen and any(each.charge for each in effects):
        return "frozen"
    if any(each.to == "pet" for each in effects) and not summons.pet_of(world, caster):
        return "no_target"
    if any(e.summon and e.summon.role == "pet" for e in effects) and summons.pet_of(world, caster):
        return "none_missing"
    if not isinstance(aim, Actor) or not all(each.dispel for each in effects):
        return None
    for each in effects:
        assert each.dispel is not None
        does_more = each.area or each.dispel.whole or each.damage or each.heal or each.aura
        if does_more or dispels.removable(caster, aim, each.dispel):
            return None
    return "nothing_to_dispel"


def _ready_ms(cooldowns: Cooldowns, key: str, spell: Spell) -> int:
    return max(cooldowns.ready_ms.get(key, 0), cooldowns.groups_ms.get(spell.cooldown_group, 0))


def _locked_ms(caster: Actor, spell: Spell) -> int:
    locked_ms = caster.state[Cooldowns].locked_ms
    return max(locked_ms.get(school, 0) for school in (spell.school, *spell.other_schools))


def _slack_yards(world: World, yards: Decimal) -> Decimal:
    rules = world.content.rules.range
    return min(yards * rules.landing_slack_pct / 100, rules.landing_slack_yards)


def _range_yards(world: World, spell: Spell, landing: bool) -> Decimal:
    """Return the longest distance from the caster's centre to its target's."""
    rules, yards = world.content.rules, spell.range_yards
    if spell.range_kind == "unlimited":
        return Decimal(limits.NUMBER)
    if spell.range_kind == "melee":
        return max(yards + 1, rules.melee_yards)
    if landing and rules.range.landing_slack_pct:
        yards += _slack_yards(world, yards)
    return yards + 2 * rules.range.reach_yards if rules.range.reach_yards else yards


def _range_fault(
    world: World, caster: Actor, spell: Spell, aim: Actor | Point, landing: bool
) -> str | None:
    rules, grid = world.content.rules, caster.place.grid
    if isinstance(aim, Actor) and spell.range_kind == "plain" and not spell.min_range_yards:
        on_fields = not (caster.exact or aim.exact or caster.bulk_yards or aim.bulk_yards)
        # Bodies and a landing's slack only add to the range, so this much is always near enough.
        if on_fields and distance2(caster.at, aim.at) < grid.limit2(spell.range_yards):
            return None
    here = bodies.position(caster)
    there = bodies.position(aim) if isinstance(aim, Actor) else aim
    # A field has no body, so only the caster's counts.
    bodiless = rules.range.areas_gain_reach and not isinstance(aim, Actor)
    lacking_yards = rules.range.reach_yards if bodiless else 0
    most_yards = _range_yards(world, spell, landing)
    if lacking_yards:
        most_yards -= lacking_yards
    bulk_yards = caster.bulk_yards + (aim.bulk_yards if isinstance(aim, Actor) else 0)
    melee_gain_yards = max(bulk_yards - _MELEE_SPARE_YARDS, _NONE) if bulk_yards else _NONE
    if bulk_yards:
        most_yards += melee_gain_yards if spell.range_kind == "melee" else bulk_yards
    near = bodies.within(grid, here, there, most_yards, rules.range.inclusive)
    if not near and distance2(caster.at, aim.at if isinstance(aim, Actor) else aim) > NEIGHBOUR2:
        return "out_of_range"
    if spell.range_kind == "ranged" and isinstance(aim, Actor):
        least_yards = spell.min_range_yards + rules.melee_yards + melee_gain_yards
    elif spell.min_range_yards:
        least_yards = spell.min_range_yards + 2 * rules.range.reach_yards - lacking_yards
        least_yards += bulk_yards
    else:
        return None
    return "too_close" if bodies.within(grid, here, there, least_yards, False) else None


def explain(caster: Actor, reason: str, aim: Aim) -> str:
    """Return the detail that goes with a reason."""
    at = aim.at if isinstance(aim, Actor) else aim
    if reason in ("out_of_range", "too_close", "no_sight") and at is not None:
        whom = aim.name if isinstance(aim, Actor) else f"{at[0]},{at[1]}"
        return f"{whom} is {caster.place.grid.yards_between(caster.at, at)} away"
    if reason not in ("bad_target", "target_dead"):
        return ""
    if not isinstance(aim, Actor):
        return "no target" if aim is None else f"{aim[0]},{aim[1]}"
    if reason == "bad_target" and aim.place is not caster.place:
        return f"{aim.name} is on another map"
    if reason == "bad_target" and aim.flying:
        return f"{aim.name} is on a flight"
    if reason == "bad_target" and caster.is_enemy_of(aim):
        sheltered = (each for each in (aim, caster) if caster.place.grid.safe(each.at))
        return next((f"{each.name} is in a safezone" for each in sheltered), aim.name)
    return caster.why_not_aim_at(aim) if reason == "bad_target" else aim.name


def explain_caster(world: World, caster: Actor, reason: str, key: str, spell: Spell) -> str:
    """Return the detail for a reason that lies with the caster rather than the target."""
    if reason == "no_power":
        held = {"mana": caster.mana, "health": f"{caster.health} health", "other": "no such power"}
        return f"needs {cost(caster, spell)}, has {held[spell.paid_in]}"
    if reason == "caster_unfit":
        return needs.unmet(spell.caster_needs, caster, caster)
    if reason == "locked_out":
        return f"{text.duration(_locked_ms(caster, spell) - world.ms)} left"
    if reason == "moving" and caster.flying:
        return "on a flight"
    if reason == "in_progress" and caster.cast is not None:
        return caster.cast.spell.name
    if reason != "not_ready":
        return ""
    cooldowns = caster.state[Cooldowns]
    own_ms = _ready_ms(cooldowns, key, spell)
    global_ms = cooldowns.gcd_ends_ms if spell.gcd else 0
    which = "cooldown" if own_ms >= global_ms else "global cooldown"
    return f"{text.duration(max(own_ms, global_ms) - world.ms)} of {which} left"


def _suits(world: World, caster: Actor, spell: Spell, target: Actor) -> bool:
    if target.place is not caster.place or target.flying:
        return False
    if spell.target == "any":
        return True
    if target.spec.object:
        return False
    if spell.target == "friend" and world.content.rules.spells.strict_aim:
        return target is caster or caster.spec.object or caster.is_friend_of(target)
    if spell.target == "friend":
        return not caster.is_enemy_of(target)
    grid = caster.place.grid
    trap = caster.spec.object and world.content.rules.spells.strict_aim
    hostile = trap or caster.is_enemy_of(target)
    return hostile and not (grid.has_safezones and (grid.safe(target.at) or grid.safe(caster.at)))
