"""Standing in for what reaches a SmartAI script from outside: instances, C++ and other scripts."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Question
from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import stage
from drypull_core.engine.world import World
from drypull_core.support.errors import BadInput, unknown

EVENTS = {
    "just_summoned": (),
    "data_set": ("FIELD", "VALUE"),
    "action_done": ("ID",),
    "spell_hit": ("SPELL_ID", "SCHOOL_MASK"),
    "damaged": ("AMOUNT",),
    "healed": ("AMOUNT",),
    "object_event": ("ID",),
    "object_state_changed": ("STATE",),
    "game_event_started": ("ID",),
    "game_event_ended": ("ID",),
}
"""The events that can be staged, with the numbers that each takes."""

TELLING: Question[[Actor, str, tuple[int, ...]], bool] = Question("telling")
"""An event is staged for an actor. Its script, if it has one, hears it and answers True."""
SETTING_PHASE: Question[[Actor, int], bool] = Question("setting_phase")

_MAX_PHASE = 12


def _check_event(scenario: Scenario, actor: str, name: str, *numbers: int) -> None:
    if name not in EVENTS:
        raise unknown("event to stage", name, EVENTS)
    if len(numbers) != len(EVENTS[name]):
        raise BadInput(f"write it as `{' '.join(('gm event ACTOR', name, *EVENTS[name]))}`")


@stage("gm event", "ACTOR NAME [N] [N]", check=_check_event)
def event(world: World, actor: Actor, name: str, *numbers: int) -> None:
    """Tell a SmartAI script of an event, such as `data_set 1 2`. The player is its invoker."""
    if not TELLING(world, actor, name, numbers):
        world.refuse(None, "gm event", "bad_value", f"{actor.name} runs no SmartAI script")


def _check_phase(scenario: Scenario, actor: str, number: int) -> None:
    if number > _MAX_PHASE:
        raise BadInput(f"a phase is from 0 to {_MAX_PHASE}")


@stage("gm phase", "ACTOR N", check=_check_phase)
def phase(world: World, actor: Actor, number: int) -> None:
    """Put a SmartAI script in a phase."""
    if not SETTING_PHASE(world, actor, number):
        world.refuse(None, "gm phase", "bad_value", f"{actor.name} runs no SmartAI script")
