"""Actions on scripts: phases, action lists, timed events, counters, data and stored targets."""

from __future__ import annotations

from drypull_core.azerothcore.conditions.question import GameEvents
from drypull_core.azerothcore.creatures.roster import roster_of
from drypull_core.azerothcore.creatures.units import Body, Creature
from drypull_core.azerothcore.declarations.script_row import PHASE_COUNT
from drypull_core.azerothcore.smartai import lines
from drypull_core.azerothcore.smartai.brain import script_of
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import action
from drypull_core.engine.world import World

_COUNTER_LIMIT = 2**32


@action()
def set_phase(run: Run, phase: int) -> None:
    run.script.set_phase(phase)


@action()
def step_phase(run: Run, up: int, down: int) -> None:
    script = run.script
    script.set_phase(min(script.phase + up, PHASE_COUNT))
    script.set_phase(max(script.phase - down, 0))


@action()
def random_phase(run: Run) -> None:
    run.script.set_phase(run.pick([each for each in run.row.action.values if each] or [0]))


@action()
def random_phase_range(run: Run, phase_min: int, phase_max: int) -> None:
    run.script.set_phase(run.roll(phase_min, phase_max))


@action()
def set_phase_reset(run: Run, on: int) -> None:
    run.script.keeps_phase = not on


@action()
def reset_script(run: Run) -> None:
    run.script.reset()


@action(needs_targets=True, reports=True)
def run_list(run: Run, list: int) -> None:
    """The random kinds come here too, so their second and third ids serve as these parameters."""
    timer_type, may_replace = run.row.action.values[1:3]
    invoker, refusal = run.script.last_invoker(), ("no_target", "it runs no SmartAI")
    for script in filter(None, map(script_of, run.targets)):
        script.invoker = invoker or script.invoker
        rows = lines.action_list(run.world, list, timer_type)
        if script.in_action_list:
            refusal = "list_running", "an action list cannot start another on its own creature"
        elif script.action_list and not may_replace:
            refusal = "list_running", script.action_list[0].line.script
        else:
            refusal = "missing", f"action list {list}"
            if rows:
                run.fired()
            script.start_list(rows)
    if not run.said:
        run.hold(*refusal)


@action(needs_targets=True, reports=True)
def run_random_list(run: Run) -> None:
    run_list(run, run.pick([each for each in run.row.action.values if each] or [0]))


@action(needs_targets=True, reports=True)
def run_list_in_range(run: Run, list_min: int, list_max: int) -> None:
    run_list(run, run.roll(list_min, list_max))


@action()
def create_timed_event(run: Run, id: int, chance_pct: int) -> None:
    timers = run.row.action.values[1:5]
    run.script.add_timed_event(lines.timed_event(run.world, id, timers, chance_pct or 100))


@action()
def trigger_timed_event(run: Run, id: int) -> None:
    run.script.hear("timed_event", None, id)
    if run.slot.line.once:
        run.script.ending_events.append(id)


@action()
def trigger_random_timed_event(run: Run, id_min: int, id_max: int) -> None:
    run.script.hear("timed_event", None, run.roll(id_min, id_max))


@action()
def remove_timed_event(run: Run, id: int) -> None:
    run.script.ending_events.append(id)


@action()
def set_counter(run: Run, id: int, value: int, reset: int, subtract: int) -> None:
    """With no target it is its own counter. One that is not yet set takes the value as it is."""
    for script in filter(None, map(script_of, run.targets or [run.script.me])):
        old = script.counters.get(id)
        if old is None or (reset and not subtract):
            script.counters[id] = value
        else:
            script.counters[id] = (old - value if subtract else old + value) % _COUNTER_LIMIT
        script.hear("counter_set", None, id)


@action(each=Body)
def set_data(run: Run, target: Body, field: int, value: int) -> None:
    target.data[field] = value
    target.brain.hear("data_set", run.script.me, field, value)


@action(reports=True)
def do_action(run: Run, id: int, negative: int, to_instance: int) -> None:
    creatures = [each for each in run.targets if isinstance(each, Creature)]
    if to_instance:
        run.hold("unmodelled", "instance scripts")
    elif not creatures:
        run.hold("no_target")
    else:
        run.fired()
        for each in creatures:
            each.brain.hear("action_done", None, -id if negative else id)


@action(each=Body, reports=True)
def send_guid(run: Run, target: Body) -> None:
    """SmartAI does nothing with a guid. Only a C++ script would."""
    if target.template.text("scriptname"):
        run.hold("unmodelled", f"the C++ script {target.template.text('scriptname')}")
    else:
        run.fired()


@action()
def store_targets(run: Run, id: int) -> None:
    run.script.stored[id] = list(run.targets)


@action(each=Body)
def send_targets(run: Run, target: Body, id: int) -> None:
    if id in run.script.stored and (script := script_of(target)):
        script.stored[id] = list(filter(run.script.can_find, run.script.stored[id]))


@action("start_game_event", "stop_game_event")
def switch_game_event(run: Run, game_event: int) -> None:
    set_game_event(run.world, game_event, run.row.action.name == "start_game_event")


def set_game_event(world: World, number: int, running: bool) -> None:
    """Start or stop a game event, and tell every script."""
    events = world.state[GameEvents]
    if running != (number in events):
        events ^= {number}
        for body in list(roster_of(world).bodies):
            body.brain.hear("game_event_started" if running else "game_event_ended", None, number)
