"""Auras: their start, their stacks, their clocks and their end."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from itertools import compress

from msgspec.structs import astuple

from drypull_core.engine import timers
from drypull_core.engine.actor import ActiveAura, Actor, key_of
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import AuraApplied, AuraRemoved
from drypull_core.feed.events.spells import AuraChanged
from drypull_core.rules.basics import growth, immunity, modifiers, moments
from drypull_core.rules.combat import aura_state, aura_ticks, diminishing, threat
from drypull_core.rules.movement import walking
from drypull_core.schema import tags
from drypull_core.schema.base import School
from drypull_core.schema.spells import Aura, AuraPart
from drypull_core.support import limits
from drypull_core.support.limits import TICK_MS, period_ms, whole_ticks


def apply(
    world: World,
    actor: Actor,
    key: str,
    source: Actor | None = None,
    spell: str | None = None,
    duration_ms: int | None = None,
) -> None:
    """Put an aura on a living actor, or start it again."""
    put(world, actor, key, source, spell, duration_ms)


def put(
    world: World,
    actor: Actor,
    key: str,
    source: Actor | None = None,
    spell: str | None = None,
    duration_ms: int | None = None,
    *,
    part_keys: Collection[str] | None = None,
    amounts: Mapping[str | None, int | None] | None = None,
    clock_ms: int | None = None,
) -> ActiveAura | None:
    """Apply an aura, or only some of its parts, and return it if it took.

    `amounts` replace those of parts, by their keys. With `clock_ms`, it is a copy of its own whose
    ticks count from then, as an area's do.
    """
    aura = world.content.auras[key]
    if not actor.alive and ("death" not in aura.outlasts or actor.key not in world.actors):
        return None
    parts = _parts(world, actor, key, source, spell, part_keys, amounts or {})
    if parts is None:
        return None
    all_tags = frozenset(tag for part in parts for tag in tags.of_part(part))
    duration_ms = aura.duration_ms if duration_ms is None else duration_ms
    if "stun" in all_tags and clock_ms is None:
        duration_ms = diminishing.shortened_ms(world, actor, source, duration_ms)
    if duration_ms is None:
        world.why(
            "aura", actor.key, "immune", f"to a fourth stun, so not given {aura.name}", source
        )
        return None
    active = _make_room(world, actor, key, source) if clock_ms is None else None
    is_new, lacked = active is None, key not in actor.auras
    if active is None:
        active = ActiveAura(key, aura, source, spell, stacks=0)
        copies = actor.copies(key)
        _store(actor, key, [*copies, active])
    keeps_ticks = not is_new and aura.max_stacks > 1 and any(part.damage for part in parts)
    active.aura, active.source, active.spell, active.parts = aura, source, spell, parts
    active.tags = all_tags
    actor.aura_keys = _keys_set(actor)
    if world.content.rules.auras.fixed_at_start and source is not None and clock_ms is None:
        active.done_pct = modifiers.scale_pct(source, "damage_done_pct", (aura.school,))
    active.stacks = min(active.stacks + 1, aura.max_stacks)
    if is_new or aura.restarts:
        _start_clocks(world, actor, active, duration_ms, clock_ms, keeps_ticks)
    _announce(world, actor, active)
    _take_hold(world, actor, active)
    for trigger in aura.start_triggers.values() if is_new and not active.removed else ():
        moments.AURA_TRIGGERING(world, actor, active, trigger)
    if lacked and not active.removed:
        moments.AURA_GAINED(world, actor, key, source)
    return None if active.removed else active


def remove(world: World, actor: Actor, key: str) -> None:
    """End an aura, if the actor has it, whoever cast it."""
    end_each(world, actor, actor.copies(key))


def remove_all(world: World, actor: Actor) -> None:
    """End every aura."""
    end_each(world, actor, actor.every_aura())


def remove_on_death(world: World, actor: Actor) -> None:
    """End the auras that do not outlast death."""
    end_each(world, actor, (a for a in actor.every_aura() if "death" not in a.aura.outlasts))


def remove_on_evade(world: World, actor: Actor) -> None:
    """End the auras that do not outlast an evade."""
    end_each(world, actor, (a for a in actor.every_aura() if "evade" not in a.aura.outlasts))


def end_on(world: World, actor: Actor, occasion: str) -> None:
    """End the auras that have this among their `ends_on`."""
    if actor.auras and (ending := [a for a in actor.every_aura() if occasion in a.aura.ends_on]):
        end_each(world, actor, ending)


def on_moving(world: World, actor: Actor, detail: str) -> None:
    """End the auras that do not outlast a move."""
    end_on(world, actor, "move")


def on_damage(world: World, actor: Actor, lost: int, spell: str | None, periodic: bool) -> None:
    """End the auras that damage breaks. None is broken by its own spell."""
    for active in list(actor.every_aura()):
        aura = active.aura
        if spell is not None and spell == active.spell:
            continue
        active.damage_taken += lost
        worn = 0 < aura.ends_after_damage_pct * actor.spec.max_health <= active.damage_taken * 100
        direct = lost and not periodic
        if worn or "damage" in aura.ends_on or ("direct_damage" in aura.ends_on and direct):
            end(world, actor, active)


def end_each(world: World, actor: Actor, actives: Iterable[ActiveAura]) -> None:
    """End each of these auras of the actor's."""
    for active in list(actives):
        end(world, actor, active)


def end(world: World, actor: Actor, active: ActiveAura) -> None:
    """End one copy of an aura, unless it is over already."""
    if active.removed:
        return
    active.removed = True
    if active.timer is not None:
        active.timer.cancel()
    key, aura, copies = active.key, active.aura, actor.copies(active.key)
    copy = copies.index(active)
    _store(actor, key, copies[:copy] + copies[copy + 1 :])
    world.emit(AuraRemoved(actor.key, key, copy))
    diminishing.on_end(world, actor, active)
    aura_state.recount(world, actor)
    for brought in aura.brings:
        end_each(world, actor, (a for a in actor.copies(brought) if a.source is active.source))
    for other in aura.end_removes:
        remove(world, actor, other)
    for trigger in aura.end_triggers.values() if actor.alive else ():
        moments.AURA_TRIGGERING(world, actor, active, trigger)
    if active.does("taunts"):
        moments.TAUNT_CHANGED(world, actor)
    moments.AURA_LOST(world, actor, key, active.source)


def stacks(actor: Actor, key: str) -> int:
    """Return how many stacks of an aura the actor has: 0 when it lacks the aura."""
    return sum(active.stacks for active in actor.copies(key))


def spend_charges(world: World, actor: Actor, key: str, count: int) -> None:
    """Use up charges of an aura's `proc`. It ends with the last, and one that has none stays."""
    active = actor.auras.get(key)
    if active is not None and active.aura.proc is not None:
        active.procs += count
        if 0 < active.aura.proc.charges <= active.procs:
            end(world, actor, active)


def unstack(world: World, actor: Actor, active: ActiveAura, count: int) -> None:
    """Take stacks off one copy of an aura."""
    if count >= active.stacks:
        end(world, actor, active)
        return
    active.stacks -= count
    _announce_change(world, actor, active)
    aura_state.recount(world, actor)


def absorb(world: World, actor: Actor, amount: int, schools: Collection[School]) -> int:
    """Spend the actor's shields on some damage, oldest first. Return what they soaked up."""
    left = amount
    for active in list(actor.every_aura()):
        covers = (not part.schools or not set(part.schools).isdisjoint(schools)
                  for part in active.parts if part.absorb)  # fmt: skip
        if not (left and active.absorb and not active.removed and any(covers)):
            continue
        soaked = min(left, active.absorb)
        left, active.absorb = left - soaked, active.absorb - soaked
        if active.absorb:
            _announce_change(world, actor, active)
        else:
            end(world, actor, active)
    return amount - left


def _parts(
    world: World,
    actor: Actor,
    key: str,
    source: Actor | None,
    spell: str | None,
    part_keys: Collection[str] | None,
    amounts: Mapping[str | None, int | None],
) -> tuple[AuraPart, ...] | None:
    """Return the parts that apply to this actor, or None when it is immune to the whole aura."""
    aura = world.content.auras[key]
    cast = world.content.spells.get(spell or "")
    checked = cast is None or cast.ignores_immunity != "all"
    if checked and (name := immunity.first(actor, tags.of_part(aura))):
        world.why("aura", actor.key, "immune", f"to {name}, so not given {aura.name}", source)
        return None
    parts: dict[str | None, AuraPart] = {None: aura}
    for part_key, part in aura.parts.items():
        wanted = part_keys is None or part_key in part_keys
        if wanted and not (checked and immunity.first(actor, tags.of_part(part))):
            parts[part_key] = part
    return tuple(
        growth.grown(world, source, part, amounts.get(part_key))
        for part_key, part in parts.items()
        if not (part.players_only and actor.spec.npc)
    )


def _make_room(world: World, actor: Actor, key: str, source: Actor | None) -> ActiveAura | None:
    """End the auras that give way to a new one. Return the copy that it restarts, if any."""
    aura = world.content.auras[key]
    if aura.group:
        rivals = (a for a in actor.every_aura() if a.aura.group == aura.group and a.key != key)
        end_each(world, actor, rivals)
    if aura.caster_group:
        rivals = (a for a in actor.every_aura() if a.aura.caster_group == aura.caster_group)
        end_each(world, actor, (a for a in rivals if a.source is source and a.key != key))
    for other in actor.place.everyone() if aura.one_bearer and source is not None else ():
        if other is not actor:
            end_each(world, other, (a for a in other.copies(key) if a.source is source))
    sharing = _sharing(world, aura)
    if sharing == "replace":
        end_each(world, actor, (a for a in actor.copies(key) if a.source is not source))
    own = (a for a in actor.copies(key) if sharing == "share" or a.source is source)
    return next(own, None)


def _sharing(world: World, aura: Aura) -> str:
    if aura.casters is not None:
        return aura.casters
    if not world.content.rules.auras.by_caster:
        return "share"
    ticks = any(map(aura_ticks.is_periodic, (aura, *aura.parts.values())))
    return "separate" if ticks else "replace"


def _keys_set(actor: Actor) -> frozenset[str]:
    parts = (part for active in actor.every_aura() for part in active.parts)
    return frozenset().union(*(compress(part.__struct_fields__, astuple(part)) for part in parts))


def _store(actor: Actor, key: str, copies: list[ActiveAura]) -> None:
    if copies:
        actor.auras[key] = copies[0]
        copies[0].others = copies[1:]
    else:
        del actor.auras[key]


def _start_clocks(
    world: World,
    actor: Actor,
    active: ActiveAura,
    duration_ms: int,
    clock_ms: int | None,
    keeps_ticks: bool,
) -> None:
    duration_ms = whole_ticks(duration_ms)
    active.started_ms, active.ends_ms = world.ms, world.ms + duration_ms if duration_ms else None
    active.procs = active.damage_taken = 0
    if not keeps_ticks:
        active.clock_ms = world.ms if clock_ms is None else clock_ms
        active.ticked_ms = world.ms
    shields = (world.dice.roll(actor.key, "absorb", part.absorb) for part in active.parts)
    active.absorb = min(sum(shields) * active.stacks, limits.NUMBER)
    _await_next(world, actor, active)


def _announce(world: World, actor: Actor, active: ActiveAura) -> None:
    left_ms = 0 if active.ends_ms is None else active.ends_ms - world.ms
    active.started_ms = world.ms
    world.emit(
        AuraApplied(
            actor.key, active.key, key_of(active.source), active.spell, left_ms, active.ends_ms,
            active.stacks, active.absorb, actor.copies(active.key).index(active),
        )
    )  # fmt: skip


def _announce_change(world: World, actor: Actor, active: ActiveAura) -> None:
    copy = actor.copies(active.key).index(active)
    world.emit(AuraChanged(actor.key, active.key, active.stacks, active.absorb, copy))


def _take_hold(world: World, actor: Actor, active: ActiveAura) -> None:
    """Have an aura do what it does at once."""
    aura, source = active.aura, active.source
    aura_state.recount(world, actor)
    if active.does("stuns") or active.does("freezes"):
        walking.halt(actor)
    if active.does("stuns") or active.does("fears") or active.does("confuses"):
        moments.STUNNED(world, actor)
    if active.does("silences"):
        moments.SILENCED(world, actor)
    if active.does("taunts") and source is not None:
        threat.follow_taunt(world, actor, source)
    if aura.purges:
        kept_out = {name for part in active.parts for name in part.immune_to}
        harmful = (each for each in actor.every_aura() if each.aura.harmful and each is not active)
        end_each(world, actor, (a for a in harmful if kept_out & {a.aura.school, *a.tags}))
    for brought in aura.brings:
        if brought not in actor.auras and not active.removed:
            put(world, actor, brought, source, brought if brought in world.content.spells else None)


def _next_tick_ms(active: ActiveAura, part: AuraPart) -> int:
    """Return the time of a part's first tick after the aura's last."""
    if active.aura.first_tick_at_once and active.ticked_ms == active.clock_ms:
        return active.clock_ms + TICK_MS
    every_ms = period_ms(part.tick_ms)
    return active.ticked_ms + every_ms - (active.ticked_ms - active.clock_ms) % every_ms


def _await_next(world: World, actor: Actor, active: ActiveAura) -> None:
    if active.timer is not None:
        active.timer.cancel()
    times = [_next_tick_ms(active, part) for part in active.parts if aura_ticks.is_periodic(part)]
    times += [] if active.ends_ms is None else [active.ends_ms]
    active.timer = None
    if times:
        active.timer = world.schedule(min(times) - world.ms, timers.AURAS, _wake, actor, active)


def _wake(world: World, actor: Actor, active: ActiveAura) -> None:
    """Tick, then expire: a tick due at the very end still lands."""
    periodic = (part for part in active.parts if aura_ticks.is_periodic(part))
    due = [part for part in periodic if _next_tick_ms(active, part) <= world.ms]
    active.ticked_ms = world.ms
    for part in due:
        if not active.removed:
            aura_ticks.tick(world, actor, active, part)
    if active.ends_ms is not None and active.ends_ms <= world.ms:
        end(world, actor, active)
    elif not active.removed:
        _await_next(world, actor, active)
