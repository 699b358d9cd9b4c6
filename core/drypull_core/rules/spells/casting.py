"""The life of a cast: start, go, and the ways it is cut short."""

from __future__ import annotations

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor, Cast, key_of
from drypull_core.engine.verbs import play
from drypull_core.engine.world import World
from drypull_core.feed.events.casts import CastFailed, CastStarted, CastWent
from drypull_core.rules.basics import mana, modifiers, moments
from drypull_core.rules.combat import auras, threat
from drypull_core.rules.spells import cast_checks, channels, effects, shots
from drypull_core.rules.spells.cooldowns import Cooldowns
from drypull_core.schema.spells import Spell
from drypull_core.space.geometry import Point
from drypull_core.support.limits import whole_ticks


@play("cast", "SPELL [TARGET]", "SPELL X Y")
def cast(world: World, caster: Actor, key: str, aim: Actor | Point | None = None) -> bool:
    """Cast a spell. With no target: on whom you are fighting, or a friendly one on yourself."""
    spell = world.content.spells[key]
    aim = resolve_aim(world, caster, spell, aim)
    reason = cast_checks.refusal(world, caster, key, spell, aim)
    if reason is None and caster.walk.path and (spell.cast_ms or spell.channel_ms):
        reason = "moving"
    if reason is not None:
        detail = cast_checks.explain(caster, reason, aim)
        detail = detail or cast_checks.explain_caster(world, caster, reason, key, spell)
        target = aim.key if isinstance(aim, Actor) else None
        world.emit(CastFailed(caster.key, key, reason, False, detail, target))
        return False
    begin(world, caster, key, spell, aim)
    return True


def attempt(
    world: World,
    caster: Actor,
    key: str,
    aim: Actor | Point | None,
    *,
    triggered: bool = False,
    interrupt_previous: bool = False,
    quiet: bool = True,
) -> str | None:
    """Cast a spell for a script, or return the reason why not.

    A triggered cast is instant and free, and is not stopped by the caster's state or other cast.
    """
    spell = world.content.spells[key]
    aim = resolve_aim(world, caster, spell, aim)
    if interrupt_previous:
        cancel(world, caster, f"began {spell.name}")
    if triggered:
        reason = cast_checks.aim_fault(world, caster, spell, aim)
    else:
        reason = cast_checks.refusal(world, caster, key, spell, aim)
    target, at = (aim, None) if isinstance(aim, Actor) else (None, aim)
    if reason is not None and not quiet:
        world.emit(CastFailed(caster.key, key, reason, False, "", key_of(target)))
    elif reason is None and triggered:
        go(world, caster, Cast(key, spell, target, at, world.ms, 0, world.ms))
    elif reason is None:
        begin(world, caster, key, spell, aim)
    return reason


def interrupt(world: World, caster: Actor, key: str | None = None, detail: str = "") -> None:
    """Break off the cast or channel under way: any, or only that of one spell."""
    if caster.cast is not None and key in (None, caster.cast.key):
        cancel(world, caster, detail)


def add_aura(world: World, caster: Actor, target: Actor, key: str) -> None:
    """Put a spell's aura on someone, with no cast and none of its other effects."""
    if aura := world.content.spells[key].aura:
        auras.apply(world, target, aura, caster, key)


def resolve_aim(
    world: World, caster: Actor, spell: Spell, aim: Actor | Point | None
) -> Actor | Point | None:
    """Fill in a target that was left out, and turn a ground spell's into a field."""
    if spell.target == "self" or (spell.target == "friend" and aim is None):
        return caster
    if aim is None:
        aim = caster.target or threat.victim(world, caster)
    if spell.target == "ground" and isinstance(aim, Actor) and aim.place is caster.place:
        return aim.at
    return aim


def begin(world: World, caster: Actor, key: str, spell: Spell, aim: Actor | Point | None) -> None:
    """Start a cast that `cast_checks.refusal` has let through. It replaces a channel."""
    if caster.cast is not None:
        cancel(world, caster, f"began {spell.name}")
    if spell.repeat_ms:
        shots.stop(world, caster, "")
    if spell.gcd and not caster.spec.npc:
        caster.state[Cooldowns].gcd_ends_ms = world.ms + whole_ticks(world.content.rules.gcd_ms)
    target, at = (aim, None) if isinstance(aim, Actor) else (None, aim)
    repeat = bool(spell.repeat_ms)
    cast_ms = modifiers.hastened(caster, spell.cast_ms) if spell.cast_ms and not repeat else 0
    channel_ms = 0 if repeat else whole_ticks(spell.channel_ms)
    under_way = Cast(key, spell, target, at, world.ms, cast_ms, world.ms + cast_ms)
    world.emit(
        CastStarted(
            caster.key, key, key_of(target), cast_ms, channel_ms, at, spell.item, repeat,
            caster.state[Cooldowns].gcd_ends_ms, spell.target == "self",
        )
    )  # fmt: skip
    if repeat:
        shots.start(world, caster, under_way)
    elif cast_ms:
        caster.cast = under_way
        await_landing(world, caster, under_way)
    else:
        go(world, caster, under_way)


def await_landing(world: World, caster: Actor, under_way: Cast) -> None:
    """Set the timer for the end of a cast, in place of any before it."""
    if under_way.timer is not None:
        under_way.timer.cancel()
    under_way.timer = world.schedule(under_way.ends_ms - world.ms, timers.CASTS, _land, caster)


def go(world: World, caster: Actor, under_way: Cast) -> None:
    """Pay for a spell, choose all its targets, and only then touch any of them."""
    key, spell = under_way.key, under_way.spell
    ready_ms = None
    if spell.cooldown_ms:
        caster.state[Cooldowns].ready_ms[key] = ready_ms = world.ms + whole_ticks(spell.cooldown_ms)
    if spell.mana:
        caster.mana -= cast_checks.cost(caster, spell)
        mana.keep_regenerating(world, caster)
    plan = effects.plan(world, caster, under_way)
    world.emit(
        CastWent(
            caster.key,
            key,
            tuple([hit.target.key for hit in plan.hits if hit.lands]),
            tuple([hit.target.key for hit in plan.hits if hit.missed]),
            key_of(under_way.target),
            plan.centre,
            spell.item,
            bool(spell.repeat_ms),
            caster.mana,
            ready_ms,
        )
    )
    if spell.channel_ms and not spell.repeat_ms:
        channels.start(world, caster, under_way, plan)
    else:
        effects.carry_out(world, caster, under_way, plan)
    moments.CAST_WENT(world, caster, key)


def cancel(world: World, caster: Actor, detail: str) -> None:
    """Break off the cast or channel under way, if there is one."""
    under_way = caster.cast
    if under_way is None:
        return
    if under_way.channelling:
        channels.cancel(world, caster, under_way, detail)
    else:
        _fail(world, caster, under_way, "interrupted", detail)


def cancel_all(world: World, caster: Actor, detail: str) -> None:
    """Break off the cast or channel, and auto-repeat shots too."""
    cancel(world, caster, detail)
    shots.stop(world, caster, detail)


def on_stun(world: World, caster: Actor) -> None:
    """Break off all that a stunned caster was doing."""
    cancel_all(world, caster, "stunned")


def lose_target(world: World, caster: Actor, target: Actor, detail: str) -> None:
    """End a channel or shots aimed at `target`. A cast finds out when it lands."""
    if caster.cast is not None and caster.cast.channelling and caster.cast.target is target:
        cancel(world, caster, detail)
    if shots.aimed_at(caster, target):
        shots.stop(world, caster, detail)


def _land(world: World, caster: Actor) -> None:
    under_way = caster.cast
    assert under_way is not None
    spell, aim = under_way.spell, under_way.target or under_way.at
    reason = cast_checks.aim_fault(world, caster, spell, aim, landing=True)
    if reason is None and caster.threat and not spell.usable_in_combat:
        reason = "in_combat"
    if reason is None and not cast_checks.affords(caster, spell):
        reason = "no_power"
    if reason is not None:
        _fail(world, caster, under_way, reason, cast_checks.explain(caster, reason, aim))
        return
    caster.cast = None
    go(world, caster, under_way)
    if caster.cast is None:
        moments.CAST_ENDED(world, caster, under_way.key, None)


def _fail(world: World, caster: Actor, under_way: Cast, reason: str, detail: str) -> None:
    if under_way.timer is not None:
        under_way.timer.cancel()
    caster.cast = None
    target = key_of(under_way.target)
    world.emit(CastFailed(caster.key, under_way.key, reason, True, detail, target))
    moments.CAST_ENDED(world, caster, under_way.key, reason)
