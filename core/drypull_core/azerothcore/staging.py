"""Where `gm event` and `gm phase` reach SmartAI."""

from __future__ import annotations

from drypull_core.azerothcore.creatures.roster import unit_of
from drypull_core.azerothcore.smartai import listeners
from drypull_core.azerothcore.smartai.actions import flow
from drypull_core.azerothcore.smartai.brain import script_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Wiring
from drypull_core.engine.world import World
from drypull_core.rules.staging import scripts


def connect(wiring: Wiring) -> None:
    """Add the listeners."""
    wiring.ask(scripts.TELLING, _tell)
    wiring.ask(scripts.SETTING_PHASE, _set_phase)


def _tell(world: World, actor: Actor, name: str, numbers: tuple[int, ...]) -> bool | None:
    if script_of(unit_of(world, actor)) is None:
        return None
    if name.startswith("game_event"):
        # Every script hears of a game event, and it must be running in order to end.
        flow.set_game_event(world, numbers[0], running=True)
        if name == "game_event_ended":
            flow.set_game_event(world, numbers[0], running=False)
    else:
        player = world.actors.get(world.content.player or "")
        listeners.raise_event(world, actor, name, player, *numbers)
    return True


def _set_phase(world: World, actor: Actor, number: int) -> bool | None:
    script = script_of(unit_of(world, actor))
    if script is None:
        return None
    script.set_phase(number)
    return True
