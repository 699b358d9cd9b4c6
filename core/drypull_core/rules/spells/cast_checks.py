"""Whether a cast may begin, or land, and the reason when it may not."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.spells.cooldowns import Cooldowns
from drypull_core.schema.spells import Spell
from drypull_core.space.geometry import NEIGHBOUR2, Point, distance2
from drypull_core.space.sight import in_sight
from drypull_core.support import text

Aim = Actor | Point | None


def refusal(world: World, caster: Actor, key: str, spell: Spell, aim: Aim) -> str | None:
    """Return the reason why a cast cannot begin. Walking is left to the caller."""
    if not caster.alive:
        return "caster_dead"
    if caster.stunned:
        return "stunned"
    if caster.flying:
        return "moving"
    if caster.cast is not None and not caster.cast.channelling:
        return "in_progress"
    if not ready(world, caster, key, spell):
        return "not_ready"
    if caster.threat and not spell.usable_in_combat:
        return "in_combat"
    return aim_fault(world, caster, spell, aim) or (None if affords(caster, spell) else "no_power")


def ready(world: World, caster: Actor, key: str, spell: Spell) -> bool:
    """Tell whether the spell's own cooldown and the global one are over."""
    cooldowns = caster.state[Cooldowns]
    if spell.gcd and cooldowns.gcd_ends_ms > world.ms:
        return False
    return cooldowns.ready_ms.get(key, 0) <= world.ms


def cost(caster: Actor, spell: Spell) -> int:
    """Return the mana that this caster pays."""
    return 0 if caster.spec.npc and not caster.spec.max_mana else spell.mana


def affords(caster: Actor, spell: Spell) -> bool:
    """Tell whether the caster has the mana."""
    return not spell.mana or cost(caster, spell) <= caster.mana


def aim_fault(
    world: World, caster: Actor, spell: Spell, aim: Aim, landing: bool = False
) -> str | None:
    """Return what is wrong with the target, its distance or the line to it."""
    if spell.target == "self":
        return None
    grid = caster.place.grid
    if isinstance(aim, Actor):
        if not _suits(caster, spell, aim):
            return "bad_target"
        if not aim.alive:
            return "target_dead"
        at = aim.at
    elif aim is None or spell.target != "ground" or not grid.inside(aim):
        return "bad_target"
    else:
        at = aim
    if distance2(caster.at, at) > range2(world, caster, spell, landing):
        return "out_of_range"
    return "no_sight" if spell.needs_sight and not in_sight(grid, caster.at, at) else None


def range2(world: World, caster: Actor, spell: Spell, landing: bool = False) -> int:
    """Return the greatest squared distance at which the spell may begin, or land."""
    rules = world.content.rules.range
    yards = spell.range_yards
    if landing and rules.landing_slack_pct:
        yards += min(yards * rules.landing_slack_pct / 100, rules.landing_slack_yards)
    if rules.reach_yards:
        yards += 2 * rules.reach_yards
    return max(caster.place.grid.limit2(yards, rules.inclusive), NEIGHBOUR2)


def explain(caster: Actor, reason: str, aim: Aim) -> str:
    """Return the detail that goes with a reason."""
    at = aim.at if isinstance(aim, Actor) else aim
    if reason in ("out_of_range", "no_sight") and at is not None:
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
    return aim.name


def explain_caster(world: World, caster: Actor, reason: str, key: str, spell: Spell) -> str:
    """Return the detail for a reason that lies with the caster rather than the target."""
    if reason == "no_power":
        return f"needs {spell.mana}, has {caster.mana}"
    if reason == "moving" and caster.flying:
        return "on a flight"
    if reason == "in_progress" and caster.cast is not None:
        return caster.cast.spell.name
    if reason != "not_ready":
        return ""
    cooldowns = caster.state[Cooldowns]
    own_ms = cooldowns.ready_ms.get(key, 0)
    global_ms = cooldowns.gcd_ends_ms if spell.gcd else 0
    which = "cooldown" if own_ms >= global_ms else "global cooldown"
    return f"{text.duration(max(own_ms, global_ms) - world.ms)} of {which} left"


def _suits(caster: Actor, spell: Spell, target: Actor) -> bool:
    if target.place is not caster.place or target.spec.object or target.flying:
        return False
    if spell.target == "friend":
        return not caster.is_enemy_of(target)
    safe = caster.place.grid.safe
    return caster.is_enemy_of(target) and not safe(target.at) and not safe(caster.at)
