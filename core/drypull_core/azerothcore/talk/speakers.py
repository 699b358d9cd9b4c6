"""What gossip and quests need to know of the creature or object that a player talks to."""

from __future__ import annotations

from dataclasses import dataclass

from drypull_core.azerothcore.creatures import hostility
from drypull_core.azerothcore.creatures.flags import ObjectType
from drypull_core.azerothcore.creatures.motion import IDLE
from drypull_core.azerothcore.creatures.roster import unit_of
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject
from drypull_core.azerothcore.tables.codes import NpcFlag
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World

MENU_COLUMNS: dict[int, str] = {ObjectType.QUEST_GIVER: "data3", ObjectType.GOOBER: "data19"}
"""The types of object that can show a menu, and where each keeps its id."""
_PAUSE_MS = 180_000


@dataclass(slots=True)
class SetMenu:
    """The menu that a script has given a creature, in place of its template's."""

    menu_id: int | None = None


def is_creature(world: World, actor: Actor) -> bool:
    """Tell whether an actor is one of the server's creatures."""
    return isinstance(unit_of(world, actor), Creature)


def npcflag(world: World, creature: Actor) -> int:
    """Return a creature's `npcflag`, as its script may have changed it."""
    return unit_of(world, creature).npc_flags


def object_type(world: World, actor: Actor) -> int | None:
    """Return a game object's type, or None for anything else."""
    unit = unit_of(world, actor)
    return unit.type if isinstance(unit, GameObject) else None


def own_menu(world: World, speaker: Actor) -> int:
    """Return the id of the menu that a speaker opens with, or 0."""
    unit = unit_of(world, speaker)
    if isinstance(unit, GameObject):
        return unit.template.integer(MENU_COLUMNS.get(unit.type, ""))
    chosen = speaker.state[SetMenu].menu_id
    if chosen is None and isinstance(unit, Creature):
        return unit.template.integer("gossip_menu_id")
    return chosen or 0


def gives_quests(world: World, speaker: Actor) -> bool:
    """Tell whether the server lists a speaker's quests."""
    if speaker.spec.object:
        return object_type(world, speaker) == ObjectType.QUEST_GIVER
    return bool(npcflag(world, speaker) & NpcFlag.QUEST_GIVER)


def is_unfriendly(world: World, speaker: Actor, player: Actor) -> bool:
    """Tell whether a creature is too hostile to talk. An object never is."""
    if speaker.spec.object:
        return False
    return hostility.is_hostile(unit_of(world, speaker), unit_of(world, player))


def pause_to_talk(world: World, creature: Actor) -> None:
    """Stop a creature's patrol or its wandering, as the server does when a player greets it."""
    me = unit_of(world, creature)
    row = tables_of(world).first("creature_template_movement", creatureid=me.entry)
    pause_ms = row.integer("interactionpausetimer", _PAUSE_MS) if row else _PAUSE_MS
    if pause_ms and isinstance(me, Creature):
        if mover := me.motion.slots[IDLE]:
            mover.pause(me, pause_ms)
        me.motion.stop()
        me.stir()


def tell_script(world: World, speaker: Actor, event: str, player: Actor, *values: int) -> None:
    """Raise one of SmartAI's events on a speaker, with the player as its invoker."""
    unit = unit_of(world, speaker)
    if isinstance(unit, Body):
        unit.brain.hear(event, unit_of(world, player), *values)
