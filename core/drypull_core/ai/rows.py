"""AI rows: a creature's spells, lines and phases, as content."""

from __future__ import annotations

from dataclasses import dataclass, field

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import PhaseChanged
from drypull_core.feed.events.talk import Said
from drypull_core.rules.basics import control
from drypull_core.rules.combat import auras, threat
from drypull_core.rules.dialogue import menus
from drypull_core.rules.movement import walking
from drypull_core.rules.spells import cast_checks, casting, triggers
from drypull_core.schema.actors import POLLED_TRIGGERS, SERVER_AI, AiRow, Template
from drypull_core.schema.base import RollMs
from drypull_core.space.geometry import distance2
from drypull_core.support.limits import period_ms

_BUSY = ("in_progress", "not_ready", "stunned", "feared", "confused")


@dataclass(slots=True)
class Rows:
    """One actor's rows in this fight."""

    due_ms: dict[str, int] = field(default_factory=dict)
    """When each row that may still run is next due."""
    explained: dict[str, str] = field(default_factory=dict)
    """The reason last given for each row that is held back, so that it is given only once."""


def on_combat(world: World, actor: Actor, foe: Actor) -> None:
    """Start the rows' clocks. Aggro rows run on the next tick, once the first blow is over."""
    if not actor.spec.ai_rows or actor.spec.ai == "none":
        return
    for key, row in actor.spec.ai_rows.items():
        if row.when in POLLED_TRIGGERS and _in_phase(actor, row):
            _arm(world, actor, key, row.first_ms)
    world.schedule(0, timers.AI, _run_all, actor, "aggro", foe)


def on_new_keys(world: World, actor: Actor, old: Template) -> None:
    """Start the clocks of the rows that an actor gains, or gains an AI for, in mid-fight."""
    if not actor.threat or actor.spec.ai == "none":
        return
    running = {} if old.ai == "none" else old.ai_rows
    for key, row in actor.spec.ai_rows.items():
        is_new = key not in running or running[key].when not in POLLED_TRIGGERS
        if is_new and row.when in POLLED_TRIGGERS and _in_phase(actor, row):
            _arm(world, actor, key, row.first_ms)


def on_death(world: World, actor: Actor, killer: Actor | None) -> None:
    """Run the death rows. The dead cast nothing, but may have last words.

    Then run its killer's rows for a kill, and its summoner's for a summon's death.
    """
    if actor.spec.ai != "none":
        _run_all(world, actor, "death", killer)
    for other, trigger in ((killer, "kill"), (actor.summoner, "summon_death")):
        if other is not None and other is not actor and control.acts(other):
            _run_all(world, other, trigger, actor)


def on_evade(world: World, actor: Actor) -> None:
    """Run the evade rows, while the creature is still in the phase that it fought in."""
    _run_all(world, actor, "evade", None)
    _leave_phase(world, actor)


def reset(world: World, actor: Actor) -> None:
    """Forget the fight."""
    actor.state[Rows].due_ms.clear()
    actor.state[Rows].explained.clear()
    if not actor.evading and any(row.when == "evade" for row in actor.spec.ai_rows.values()):
        # With its last foe gone it is about to evade, and those rows need the fight's phase.
        world.after(0, _leave_phase, world, actor)
    else:
        _leave_phase(world, actor)


def _leave_phase(world: World, actor: Actor) -> None:
    if actor.alive and not actor.threat and actor.builtin_ai != SERVER_AI:
        set_phase(world, actor, 0)


def set_phase(world: World, actor: Actor, phase: int) -> None:
    """Enter a phase. Rows that it brings into play start their clocks now."""
    if phase == actor.phase:
        return
    rows = actor.spec.ai_rows
    dormant = [key for key, row in rows.items() if not _in_phase(actor, row)]
    actor.phase = phase
    world.emit(PhaseChanged(actor.key, phase))
    for key in dormant if actor.threat else ():
        if rows[key].when in POLLED_TRIGGERS and _in_phase(actor, rows[key]):
            _arm(world, actor, key, rows[key].first_ms)


def run_due(world: World, actor: Actor) -> None:
    """Run each row that is due and whose trigger holds, in order."""
    if not control.acts(actor):
        return
    for key, row in actor.spec.ai_rows.items():
        due_ms = actor.state[Rows].due_ms.get(key)
        if due_ms is None or due_ms > world.ms or not _in_phase(actor, row):
            continue
        invoker = _invoker(world, actor, row)
        if invoker is None or not _can_act(world, actor, key, row, invoker):
            continue
        del actor.state[Rows].due_ms[key]
        if row.repeat_ms is not None:
            _arm(world, actor, key, row.repeat_ms)
        _run(world, actor, key, invoker)


def _arm(world: World, actor: Actor, key: str, wait: RollMs) -> None:
    wait_ms = period_ms(world.dice.roll(actor.key, f"row {key}", wait))
    actor.state[Rows].due_ms[key] = world.ms + wait_ms
    # Its own timer, so that it is on time rather than on the next think.
    world.schedule(wait_ms, timers.AI, run_due, actor)


def _in_phase(actor: Actor, row: AiRow) -> bool:
    return not row.phases or actor.phase in row.phases


def _victim(world: World, actor: Actor) -> Actor | None:
    return actor.target or threat.victim(world, actor)


def _invoker(world: World, actor: Actor, row: AiRow) -> Actor | None:
    """Return who sets the row off, or None when its trigger does not hold."""
    if row.when == "health":
        least, most = (pct * actor.spec.max_health for pct in row.health_pct)
        return actor if least <= actor.health * 100 <= most else None
    if row.when == "missing_aura":
        lacking = (each for each in actor.friends() if each.threat and row.aura not in each.auras)
        return next((each for each in lacking if _in_band(actor, row, each)), None)
    victim = _victim(world, actor)
    if row.when == "victim_casting":
        return victim if victim and victim.cast else None
    return victim if victim and (row.when != "range" or _in_band(actor, row, victim)) else None


def _in_band(actor: Actor, row: AiRow, other: Actor) -> bool:
    grid, (least, most) = actor.place.grid, row.range_yards
    return grid.limit2(least, inclusive=False) < distance2(actor.at, other.at) <= grid.limit2(most)


def _choices(world: World, actor: Actor, row: AiRow, invoker: Actor | None) -> list[Actor]:
    """Return those among whom the row's target is drawn."""
    if row.target in ("self", "invoker", "victim"):
        one = {"self": actor, "invoker": invoker}.get(row.target) or _victim(world, actor)
        return [one] if one else []
    foes = threat.ranked(actor)
    if row.target == "random_not_victim":
        return [foe for foe in foes if foe is not actor.target]
    return {"second_threat": foes[1:2], "last_threat": foes[-1:]}.get(row.target, foes)


def _targets(
    world: World, actor: Actor, row: AiRow, invoker: Actor | None
) -> tuple[list[Actor], str, str]:
    """Return whom the row's spell can be cast on; and the reason and detail, for when nobody."""
    assert row.cast is not None
    spell = world.content.spells[row.cast]
    misaimed = spell.target == "friend" and row.target == "victim"
    on_self = spell.target == "self" or (misaimed and not world.content.rules.spells.strict_aim)
    able, reason, detail = [], "no_target", ""
    for each in [actor] if on_self else _choices(world, actor, row, invoker):
        aim = casting.resolve_aim(world, actor, spell, each)
        if row.triggered:
            fault = cast_checks.trigger_refusal(world, actor, row.cast, spell, aim, False)
        elif actor.cast is not None:
            fault = "in_progress"
        else:
            fault = cast_checks.refusal(world, actor, row.cast, spell, aim)
        if fault:
            reason, detail = fault, cast_checks.explain(actor, fault, aim)
        else:
            able.append(each)
    return able, reason, detail


def _can_act(world: World, actor: Actor, key: str, row: AiRow, invoker: Actor) -> bool:
    """Tell whether the row's cast would begin. A new obstacle is explained once."""
    if row.cast is None:
        return True
    able, reason, detail = _targets(world, actor, row, invoker)
    if able:
        actor.state[Rows].explained.pop(key, None)
    elif reason not in _BUSY and actor.state[Rows].explained.get(key) != reason:
        actor.state[Rows].explained[key] = reason
        _explain(world, actor, key, reason, detail)
    return bool(able)


def _explain(world: World, actor: Actor, key: str, reason: str, detail: str) -> None:
    cast = actor.spec.ai_rows[key].cast
    where = f"{actor.name}'s row {key}"
    world.why("ai", cast or key, reason, f"{detail}, {where}" if detail else where, actor)


def _run_all(world: World, actor: Actor, trigger: str, invoker: Actor | None) -> None:
    if actor.controlled or (trigger == "aggro" and not actor.threat):
        return
    for key, row in actor.spec.ai_rows.items():
        other_summon = (
            trigger == "summon_death" and invoker and row.summon not in (None, invoker.template)
        )
        if row.when == trigger and _in_phase(actor, row) and not other_summon:
            _run(world, actor, key, invoker)


def _run(world: World, actor: Actor, first: str, invoker: Actor | None) -> None:
    """Carry out a row, then each that is linked to it. Loading has ruled out loops."""
    key: str | None = first
    while key is not None:
        row = actor.spec.ai_rows[key]
        if not _in_phase(actor, row):
            return
        if not world.dice.chance(actor.key, f"chance {key}", row.chance_pct):
            _explain(world, actor, key, "chance", f"{row.chance_pct}%")
            return
        if row.say:
            lines = (row.say,) if isinstance(row.say, str) else row.say
            line = world.dice.pick(actor.key, f"say {key}", lines)
            listener = invoker if invoker is not actor else None
            words = menus.spoken_to(listener or actor.target or actor, line)
            world.emit(Said(actor.key, words, row.manner))
        if row.remove_aura is not None:
            auras.remove(world, actor, row.remove_aura)
        if row.cast is not None:
            _cast(world, actor, key, row.cast, invoker)
        if row.phase is not None:
            set_phase(world, actor, row.phase)
        key = row.then


def _cast(world: World, actor: Actor, key: str, spell_key: str, invoker: Actor | None) -> None:
    able, reason, detail = _targets(world, actor, actor.spec.ai_rows[key], invoker)
    if not able:
        _explain(world, actor, key, reason, detail)
        return
    spell = world.content.spells[spell_key]
    triggered = actor.spec.ai_rows[key].triggered
    if (spell.cast_ms and not triggered) or spell.channel_ms:
        walking.halt(actor)
    aim = world.dice.pick(actor.key, f"target {key}", able)
    if triggered:
        triggers.from_row(world, actor, spell_key, aim)
    else:
        casting.cast(world, actor, spell_key, aim)
