"""The life of a cast: start, go, and the ways it is cut short."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor, Cast, key_of
from drypull_core.engine.verbs import play
from drypull_core.engine.world import World
from drypull_core.feed.events.casts import CastFailed, CastStarted, CastWent
from drypull_core.rules.basics import mana, modifiers, moments, needs, values
from drypull_core.rules.combat import auras, melee, threat
from drypull_core.rules.spells import cast_checks, channels, effects, shots, strikes, targets
from drypull_core.rules.spells.cast_checks import Aim, Fault
from drypull_core.rules.spells.cooldowns import Cooldowns
from drypull_core.schema.spells import Spell
from drypull_core.space.geometry import Point
from drypull_core.support.limits import TICK_MS, whole_ticks


class How(Struct, frozen=True):
    """The ways in which a script's or a trigger's cast differs from an ordinary one."""

    instant: bool = False
    free: bool = False
    unhindered: bool = False
    """Cooldowns, crowd control and the caster's other cast do not stop it."""
    source: Actor | None = None
    """Who gets the credit for it, when that is not its caster."""
    by_aura: bool = False
    amounts: tuple[int | None, ...] = ()
    """Those that replace its effects' own, in order."""
    on_start: Callable[[], None] | None = None
    """Called once the cast is accepted, before any of its events."""


ORDINARY = How()
_KEY = attrgetter("key")


@dataclass(slots=True)
class NextSwing:
    """The spell that waits for a caster's next swing."""

    waiting: Cast | None = None


@play("cast", "SPELL [TARGET]", "SPELL X Y")
def cast(world: World, caster: Actor, key: str, aim: Actor | Point | None = None) -> bool:
    """Cast a spell. With no target: on whom you are fighting, or a friendly one on yourself."""
    return attempt(world, caster, key, aim, quiet=False) is None


def attempt(
    world: World,
    caster: Actor,
    key: str,
    aim: Aim,
    how: How = ORDINARY,
    *,
    triggered: bool = False,
    quiet: bool = True,
) -> str | None:
    """Cast a spell, or return the reason why not. Unless `quiet`, a `cast_failed` says so too."""
    how = _triggered(how) if triggered else how
    key = world.content.spells[key].cast_as or key
    aim = resolve_aim(world, caster, world.content.spells[key], aim)
    reason = _refusal(world, caster, key, aim, how)
    if reason is None:
        _accept(world, caster, key, aim, how)
    elif not quiet:
        detail = cast_checks.fault_of(world, caster, key, aim, reason).detail
        target = aim.key if isinstance(aim, Actor) else None
        world.emit(CastFailed(caster.key, key, reason, False, detail, target))
    return reason


def trigger(world: World, caster: Actor, key: str, aim: Aim, how: How) -> Fault | None:
    """Cast a spell at once and for free, or return why not."""
    key = world.content.spells[key].cast_as or key
    aim = resolve_aim(world, caster, world.content.spells[key], aim)
    how = _triggered(how)
    if reason := _refusal(world, caster, key, aim, how):
        return cast_checks.fault_of(world, caster, key, aim, reason)
    _accept(world, caster, key, aim, how)
    return None


def interrupt(world: World, caster: Actor, key: str | None = None, detail: str = "") -> None:
    """Break off the cast or channel under way: any, or only that of one spell."""
    if caster.cast is not None and key in (None, caster.cast.key):
        cancel(world, caster, detail)


def add_aura(world: World, caster: Actor, target: Actor, key: str) -> None:
    """Put a spell's aura on someone, with no cast and none of its other effects."""
    spell = world.content.spells[key]
    as_cast = Cast(key, spell, target, None, world.ms, 0, world.ms, triggered=True)
    strikes.give_auras(world, caster, as_cast, target, targets.effects_of(spell))


def resolve_aim(world: World, caster: Actor, spell: Spell, aim: Aim) -> Aim:
    """Fill in a target that was left out, and turn a ground spell's into a field."""
    if spell.target == "self" or (spell.target == "friend" and aim is None):
        return caster
    if aim is None:
        aim = caster.target or threat.victim(world, caster)
    if aim is None and spell.target == "any":
        return caster
    if spell.target == "ground" and isinstance(aim, Actor) and aim.place is caster.place:
        return aim.at
    return aim


def begin(
    world: World, caster: Actor, key: str, spell: Spell, aim: Aim, how: How = ORDINARY
) -> None:
    """Start a cast that `cast_checks` has let through. It replaces a channel."""
    target, at = (aim, None) if isinstance(aim, Actor) else (None, aim)
    cast_ms = 0
    if spell.cast_ms and not (spell.repeat_ms or how.instant):
        cast_ms = modifiers.cast_time_ms(caster, spell)
    under_way = Cast(key, spell, target, at, world.ms, cast_ms, world.ms + cast_ms)
    if how is not ORDINARY:
        under_way.triggered, under_way.by_aura = how.unhindered, how.by_aura
        under_way.free, under_way.amounts, under_way.source = how.free, how.amounts, how.source
    if spell.next_swing and not how.instant:
        caster.state[NextSwing].waiting = under_way
        return
    if caster.auras and not how.unhindered:
        auras.end_on(world, caster, "cast")
    is_usual = caster.alive and caster.cast is None and not how.instant
    if not is_usual and _goes_in_passing(caster, under_way, how):
        go(world, caster, under_way, in_passing=True)
        return
    if caster.alive and (caster.cast or spell.repeat_ms or cast_ms):
        _make_way(world, caster, under_way)
    # The end of a channel's auras may have killed the caster, or triggered another channel.
    if caster.alive and caster.cast is None:
        _start(world, caster, under_way)


def await_landing(world: World, caster: Actor, under_way: Cast) -> None:
    """Set the timer for the end of a cast, in place of any before it."""
    if under_way.timer is not None:
        under_way.timer.cancel()
    under_way.timer = world.schedule(under_way.ends_ms - world.ms, timers.CASTS, _land, caster)


def go(world: World, caster: Actor, under_way: Cast, in_passing: bool = False) -> None:
    """Pay for a spell, choose all its targets, and only then touch any of them.

    A spell that goes `in_passing` had no start, and leaves the caster's other cast alone.
    """
    key, spell, target = under_way.key, under_way.spell, under_way.target
    ready_ms = None
    costs = spell.mana or spell.mana_pct or spell.cooldown_ms or spell.group_cooldown_ms
    if costs and not under_way.free:
        ready_ms = _pay(world, caster, key, spell)
    if target is not None and targets.is_sure_blow(world, caster, under_way, target):
        _announce(world, caster, under_way, (target.key,), (), under_way.at, ready_ms, in_passing)
        top, bottom = effects.base_damage(world, caster, spell)
        strikes.blow(world, caster, under_way, target, top // bottom)
        return
    plan = targets.plan(world, caster, under_way)
    channels_now = spell.channel_ms and not spell.repeat_ms and not in_passing
    aimless = not plan.reaches[0].hits and plan.place is None
    if channels_now and spell.channel_holds_auras and aimless:
        _fail(world, caster, under_way, "no_target", "")
        return
    landed, missed = tuple(map(_KEY, plan.landed())), tuple(map(_KEY, plan.missed()))
    _announce(world, caster, under_way, landed, missed, plan.centre, ready_ms, in_passing)
    effects.launch(world, caster, under_way, plan)
    if not channels_now:
        effects.deliver(world, caster, under_way, plan)
    elif caster.alive and caster.cast is None:
        channels.start(world, caster, under_way, plan)


def on_swing(world: World, caster: Actor, target: Actor) -> bool | None:
    """Let the spell that waits for a swing go in its place. Return True when it used the swing."""
    if NextSwing not in caster.state or (waiting := caster.state[NextSwing].waiting) is None:
        return None
    caster.state[NextSwing].waiting = None
    reason = _landing_fault(world, caster, waiting)
    if reason is None:
        go(world, caster, waiting, in_passing=True)
        return True
    fault = cast_checks.fault_of(world, caster, waiting.key, waiting.target, reason)
    world.emit(CastFailed(caster.key, waiting.key, reason, False, fault.detail, target.key))
    return None if reason == "no_power" else True


def cancel(world: World, caster: Actor, detail: str) -> None:
    """Break off the cast or channel under way, if there is one."""
    under_way = caster.cast
    if under_way is None:
        return
    if under_way.channelling:
        channels.cancel(world, caster, under_way, detail)
    else:
        _fail(world, caster, under_way, "interrupted", detail)


def on_moving(world: World, caster: Actor, detail: str) -> None:
    """Break off a cast or channel that needs its caster to stand still."""
    if caster.cast is not None and caster.cast.spell.rooted:
        cancel(world, caster, detail)


def on_silence(world: World, caster: Actor) -> None:
    """Break off a cast or channel that silence prevents."""
    if caster.cast is not None and caster.cast.spell.prevented_by == "silence":
        cancel(world, caster, "silenced")


def cancel_all(world: World, caster: Actor, detail: str) -> None:
    """Break off the cast or channel, a spell that waits for a swing, and auto-repeat shots."""
    if NextSwing in caster.state:
        caster.state[NextSwing].waiting = None
    cancel(world, caster, detail)
    shots.stop(world, caster, detail)


def on_stun(world: World, caster: Actor) -> None:
    """Break off all that a stunned, feared or confused caster was doing."""
    states = (each for each in ("stunned", "feared", "confused") if getattr(caster, each))
    cancel_all(world, caster, next(states, "stunned"))


def lose_target(world: World, caster: Actor, target: Actor, detail: str) -> None:
    """End a channel or shots aimed at `target`. A cast finds out when it lands."""
    if caster.cast is not None and caster.cast.channelling and caster.cast.target is target:
        cancel(world, caster, detail)
    if shots.aimed_at(caster, target):
        shots.stop(world, caster, detail)


def _triggered(how: How) -> How:
    return replace(how, instant=True, free=True, unhindered=True)


def _refusal(world: World, caster: Actor, key: str, aim: Aim, how: How) -> str | None:
    spell = world.content.spells[key]
    if how.unhindered:
        reason = cast_checks.trigger_refusal(world, caster, key, spell, aim, how.by_aura)
        return reason or (
            None if how.free or cast_checks.affords(world, caster, spell) else "no_power"
        )
    reason = cast_checks.refusal(world, caster, key, spell, aim, how.free)
    if reason == "out_of_range" and spell.next_swing:
        return None
    if reason is None and caster.walk.path and spell.rooted and (spell.cast_ms or spell.channel_ms):
        return "moving"
    return reason


def _accept(world: World, caster: Actor, key: str, aim: Aim, how: How) -> None:
    if how.on_start is not None:
        how.on_start()
    begin(world, caster, key, world.content.spells[key], aim, how)


def _goes_in_passing(caster: Actor, under_way: Cast, how: How) -> bool:
    """Tell whether a spell goes with no start, since it takes no time and replaces nothing."""
    spell = under_way.spell
    if under_way.total_ms or (spell.channel_ms and not spell.repeat_ms):
        return False
    channels_on = caster.cast and caster.cast.channelling and not caster.cast.spell.rooted
    return how.instant or not caster.alive or bool(channels_on and not spell.repeat_ms)


def _make_way(world: World, caster: Actor, under_way: Cast) -> None:
    """Break off what a new cast replaces."""
    spell = under_way.spell
    if caster.cast is not None and caster.cast.key == under_way.key and under_way.triggered:
        # A channel that is triggered again keeps its auras, and restarts them.
        caster.cast.held.clear()
    if caster.cast is not None:
        cancel(world, caster, f"began {spell.name}")
    if spell.repeat_ms:
        shots.stop(world, caster, "")
    if under_way.total_ms and NextSwing in caster.state:
        caster.state[NextSwing].waiting = None


def _start(world: World, caster: Actor, under_way: Cast) -> None:
    spell, target, cooldowns = under_way.spell, under_way.target, caster.state[Cooldowns]
    if spell.gcd and not caster.spec.npc and not under_way.triggered:
        gcd_ms = world.content.rules.gcd_ms if spell.gcd_ms is None else spell.gcd_ms
        cooldowns.gcd_ends_ms = world.ms + whole_ticks(gcd_ms)
    repeat = spell.repeat_ms > 0
    channel_ms = whole_ticks(spell.channel_ms) if spell.channel_ms and not repeat else 0
    world.emit(
        CastStarted(
            caster.key, under_way.key, target.key if target else None, under_way.total_ms,
            channel_ms, under_way.at, spell.item, repeat, cooldowns.gcd_ends_ms,
            spell.target == "self",
        )
    )  # fmt: skip
    if repeat:
        shots.start(world, caster, under_way)
    elif under_way.total_ms or (channel_ms and world.content.rules.spells.late_start):
        caster.cast = under_way
        await_landing(world, caster, under_way)
    else:
        go(world, caster, under_way)


def _announce(
    world: World,
    caster: Actor,
    under_way: Cast,
    landed: tuple[str, ...],
    missed: tuple[str, ...],
    centre: Point | None,
    ready_ms: int | None,
    in_passing: bool,
) -> None:
    """Say that a spell has gone, and start the wait for a swing afresh if it does that."""
    spell, target = under_way.spell, under_way.target
    world.emit(
        CastWent(
            caster.key, under_way.key, landed, missed, target.key if target else None, centre,
            spell.item, spell.repeat_ms > 0, caster.mana, ready_ms, in_passing,
        )
    )  # fmt: skip
    if spell.resets_swing and not under_way.triggered:
        # A server lands a cast before it counts the swings' clocks down for the same tick.
        late = world.content.rules.spells.late_start and world.ms > under_way.started_ms
        melee.wait_afresh(world, caster, world.ms - (TICK_MS if late else 0))


def _pay(world: World, caster: Actor, key: str, spell: Spell) -> int | None:
    """Take a spell's cost and start its cooldowns. Return when its own ends, if it has one."""
    cooldowns, ready_ms = caster.state[Cooldowns], None
    if spell.cooldown_ms or spell.group_cooldown_ms:
        wait_ms = max(spell.cooldown_ms, spell.group_cooldown_ms)
        cooldowns.ready_ms[key] = ready_ms = world.ms + whole_ticks(wait_ms)
    if spell.cooldown_group and spell.group_cooldown_ms:
        cooldowns.groups_ms[spell.cooldown_group] = world.ms + whole_ticks(spell.group_cooldown_ms)
    price = cast_checks.due(world, caster, spell) if spell.mana or spell.mana_pct else 0
    if price and spell.paid_in == "health":
        values.change(world, caster, "health", caster.health - price)
    elif spell.mana or price:
        mana.spend(world, caster, price)
    return ready_ms


def _landing_fault(world: World, caster: Actor, under_way: Cast) -> str | None:
    spell, aim = under_way.spell, under_way.target or under_way.at
    if reason := cast_checks.aim_fault(world, caster, spell, aim, landing=True):
        return reason
    if caster.threat and not spell.usable_in_combat and not under_way.triggered:
        return "in_combat"
    if not under_way.triggered and needs.unmet(spell.caster_needs, caster, caster):
        return "caster_unfit"
    if moments.MAY_CAST(world, caster, under_way.key, under_way.target) is not None:
        return "forbidden"
    return None if under_way.free or cast_checks.affords(world, caster, spell) else "no_power"


def _land(world: World, caster: Actor) -> None:
    under_way = caster.cast
    assert under_way is not None
    if reason := _landing_fault(world, caster, under_way):
        aim = under_way.target or under_way.at
        detail = cast_checks.explain(caster, reason, aim)
        if reason in ("forbidden", "caster_unfit"):
            detail = cast_checks.fault_of(world, caster, under_way.key, aim, reason).detail
        _fail(world, caster, under_way, reason, detail)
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
