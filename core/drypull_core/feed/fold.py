"""The one fold of events into a View. It copies results, and decides no rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec

from drypull_core.feed.events import actors, casts, combat, movement, scripts, spells, talk, world
from drypull_core.feed.events.base import Event
from drypull_core.feed.script_view import ScriptView
from drypull_core.feed.view import ActorView, AuraView, CastView, View, with_change
from drypull_core.space.geometry import heading

E = TypeVar("E", bound=Event)

_FOLDS: dict[type[Event], Callable[[View, Any], None]] = {}


def fold(view: View, event: Event) -> None:
    """Bring `view` up to date with `event`, in place."""
    view.ms = event.ms
    step = _FOLDS.get(type(event))
    if step is not None:
        step(view, event)


def fold_all(view: View, events: Iterable[Event]) -> View:
    """Fold each event in turn, and return `view`."""
    for event in events:
        fold(view, event)
    return view


def _folds(kind: type[E]) -> Callable[[Callable[[View, E], None]], Callable[[View, E], None]]:
    def register(step: Callable[[View, E], None]) -> Callable[[View, E], None]:
        _FOLDS[kind] = step
        return step

    return register


@_folds(actors.Spawned)
def _spawned(view: View, event: actors.Spawned) -> None:
    fields = msgspec.structs.asdict(event)
    del fields["ms"], fields["actor"]
    view.actors[event.actor] = ActorView(key=event.actor, **fields)


@_folds(actors.Despawned)
def _despawned(view: View, event: actors.Despawned) -> None:
    del view.actors[event.actor]


@_folds(actors.Died)
def _died(view: View, event: actors.Died) -> None:
    actor = view.actors[event.actor]
    actor.alive, actor.health = False, 0


@_folds(actors.Changed)
def _changed(view: View, event: actors.Changed) -> None:
    # A later release may change a key that this one lacks.
    if event.key in ActorView.__struct_fields__:
        setattr(view.actors[event.actor], event.key, event.value)


@_folds(actors.ControlChanged)
def _control_changed(view: View, event: actors.ControlChanged) -> None:
    view.actors[event.actor].controlled = event.controlled


@_folds(actors.CvarSet)
def _cvar_set(view: View, event: actors.CvarSet) -> None:
    view.actors[event.actor].cvars[event.name] = event.value


@_folds(actors.Selected)
def _selected(view: View, event: actors.Selected) -> None:
    actor = view.actors[event.actor]
    actor.selected, actor.has_selected = event.target, True


@_folds(movement.Moved)
def _moved(view: View, event: movement.Moved) -> None:
    actor = view.actors[event.actor]
    actor.facing, actor.at = heading(actor.at, event.to), event.to


@_folds(movement.Teleported)
def _teleported(view: View, event: movement.Teleported) -> None:
    actor = view.actors[event.actor]
    actor.map, actor.at = event.map, event.to


@_folds(movement.Pushed)
def _pushed(view: View, event: movement.Pushed) -> None:
    view.actors[event.actor].at = event.end


@_folds(combat.Damage)
def _damage(view: View, event: combat.Damage) -> None:
    view.actors[event.target].health = event.health


@_folds(combat.Heal)
def _heal(view: View, event: combat.Heal) -> None:
    view.actors[event.target].health = event.health


@_folds(combat.Targeted)
def _targeted(view: View, event: combat.Targeted) -> None:
    view.actors[event.actor].target = event.target


@_folds(combat.CombatChanged)
def _combat_changed(view: View, event: combat.CombatChanged) -> None:
    view.actors[event.actor].in_combat = event.in_combat


@_folds(combat.PhaseChanged)
def _phase_changed(view: View, event: combat.PhaseChanged) -> None:
    view.actors[event.actor].phase = event.phase


@_folds(combat.AuraApplied)
def _aura_applied(view: View, event: combat.AuraApplied) -> None:
    applied = AuraView(event.source, event.ms, event.ends_ms, event.stacks, event.absorb)
    _put_aura(view.actors[event.actor], event.aura, event.copy, applied)


@_folds(spells.AuraChanged)
def _aura_changed(view: View, event: spells.AuraChanged) -> None:
    actor = view.actors[event.actor]
    old = _copies(actor, event.aura)[event.copy]
    changed = msgspec.structs.replace(old, stacks=event.stacks, absorb=event.absorb)
    _put_aura(actor, event.aura, event.copy, changed)


@_folds(combat.AuraRemoved)
def _aura_removed(view: View, event: combat.AuraRemoved) -> None:
    _put_aura(view.actors[event.actor], event.aura, event.copy)


def _copies(actor: ActorView, key: str) -> list[AuraView]:
    first = actor.auras.get(key)
    return [] if first is None else [msgspec.structs.replace(first, others=()), *first.others]


def _put_aura(actor: ActorView, key: str, copy: int, *new: AuraView) -> None:
    """Replace or add one copy of an aura, or remove it when there is no `new`."""
    copies = _copies(actor, key)
    copies[copy : copy + 1] = new
    if copies:
        actor.auras[key] = msgspec.structs.replace(copies[0], others=tuple(copies[1:]))
    else:
        del actor.auras[key]


@_folds(spells.GroundPlaced)
def _ground_placed(view: View, event: spells.GroundPlaced) -> None:
    view.grounds[event.number] = event


@_folds(spells.GroundEnded)
def _ground_ended(view: View, event: spells.GroundEnded) -> None:
    del view.grounds[event.number]


@_folds(spells.Charged)
def _charged(view: View, event: spells.Charged) -> None:
    view.actors[event.actor].at = event.end


@_folds(casts.CastStarted)
def _cast_started(view: View, event: casts.CastStarted) -> None:
    caster = view.actors[event.caster]
    caster.gcd_ends_ms = event.gcd_ends_ms
    if event.repeat:
        caster.repeating = event.spell
        return
    ends_ms = event.ms + event.cast_ms
    caster.cast = CastView(
        event.spell, "cast", event.target, event.at, event.ms, event.cast_ms, ends_ms
    )


@_folds(casts.CastWent)
def _cast_went(view: View, event: casts.CastWent) -> None:
    caster = view.actors[event.caster]
    caster.mana = event.mana
    if event.ready_ms is not None:
        caster.cooldowns[event.spell] = event.ready_ms
    if not (event.repeat or event.in_passing):
        caster.cast = None


@_folds(casts.CastFailed)
def _cast_failed(view: View, event: casts.CastFailed) -> None:
    if event.started:
        view.actors[event.caster].cast = None


@_folds(casts.CastDelayed)
def _cast_delayed(view: View, event: casts.CastDelayed) -> None:
    if cast := view.actors[event.caster].cast:
        cast.ends_ms = event.ends_ms
        cast.pushback_ms += event.delay_ms


@_folds(casts.ChannelStarted)
def _channel_started(view: View, event: casts.ChannelStarted) -> None:
    view.actors[event.caster].cast = CastView(
        event.spell,
        "channel",
        event.target,
        event.at,
        started_ms=event.ms,
        total_ms=event.duration_ms,
        ends_ms=event.ms + event.duration_ms,
        tick_ms=event.tick_ms,
    )


@_folds(casts.ChannelUpdated)
def _channel_updated(view: View, event: casts.ChannelUpdated) -> None:
    caster = view.actors[event.caster]
    if not event.remaining_ms:
        caster.cast = None
    elif cast := caster.cast:
        cast.ends_ms = event.ms + event.remaining_ms
        cast.pushback_ms = cast.started_ms + cast.total_ms - cast.ends_ms


@_folds(casts.RepeatStopped)
def _repeat_stopped(view: View, event: casts.RepeatStopped) -> None:
    view.actors[event.caster].repeating = None


@_folds(talk.Money)
def _money(view: View, event: talk.Money) -> None:
    view.actors[event.actor].copper = event.copper


@_folds(talk.GossipShown)
def _gossip_shown(view: View, event: talk.GossipShown) -> None:
    view.actors[event.actor].menu = event


@_folds(talk.GossipClosed)
def _gossip_closed(view: View, event: talk.GossipClosed) -> None:
    view.actors[event.actor].menu = None


@_folds(talk.QuestUpdated)
def _quest_updated(view: View, event: talk.QuestUpdated) -> None:
    view.actors[event.actor].quests[event.quest] = event


@_folds(talk.QuestsLoaded)
def _quests_loaded(view: View, event: talk.QuestsLoaded) -> None:
    view.actors[event.actor].quests |= event.updates()


@_folds(talk.QuestMarks)
def _quest_marks(view: View, event: talk.QuestMarks) -> None:
    actor = view.actors[event.actor]
    actor.offers, actor.hand_ins = event.offers, event.hand_ins


@_folds(world.State)
def _state(view: View, event: world.State) -> None:
    if event.value is None:
        view.states.pop(event.key, None)
    else:
        view.states[event.key] = event


@_folds(world.Progress)
def _progress(view: View, event: world.Progress) -> None:
    view.actors[event.actor].progress = None if event.ends_ms is None else event


@_folds(world.Configured)
def _configured(view: View, event: world.Configured) -> None:
    view.config[event.key] = event.value


@_folds(world.MapAdded)
def _map_added(view: View, event: world.MapAdded) -> None:
    view.maps[event.map] = event
    view.terrain.pop(event.map, None)


@_folds(world.TerrainChanged)
def _terrain_changed(view: View, event: world.TerrainChanged) -> None:
    view.terrain[event.map] = with_change(view.terrain.get(event.map, ()), event)


@_folds(world.Ended)
def _ended(view: View, event: world.Ended) -> None:
    view.outcome = event.outcome


@_folds(scripts.ScriptChanged)
def _script_changed(view: View, event: scripts.ScriptChanged) -> None:
    actor = view.actors[event.actor]
    actor.script = actor.script or ScriptView()
    actor.script.take_change(event)


@_folds(scripts.RowTimer)
def _row_timer(view: View, event: scripts.RowTimer) -> None:
    if script := _script_of(view, event.actor):
        script.take_timer(event)


@_folds(scripts.RowFired)
def _row_fired(view: View, event: scripts.RowFired) -> None:
    if script := _script_of(view, event.actor):
        script.take_firing(event)


@_folds(world.Why)
def _why(view: View, event: world.Why) -> None:
    if event.about == "row" and (script := _script_of(view, event.actor)):
        script.row(event.subject).held = event.reason


def _script_of(view: View, key: str | None) -> ScriptView | None:
    """A creature that waits to respawn still runs rows, though no client sees it."""
    actor = view.actors.get(key or "")
    return actor.script if actor else None
