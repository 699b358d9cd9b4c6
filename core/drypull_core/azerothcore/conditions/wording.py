"""A condition in words, for a `why`."""

from __future__ import annotations

from drypull_core.azerothcore.conditions.kinds import KINDS, quest_states_in
from drypull_core.azerothcore.conditions.question import comparison_words
from drypull_core.azerothcore.quests import characters
from drypull_core.azerothcore.quests.definition import title_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.dialogue.conditions import STAGES
from drypull_core.support import speech

_RELATIONS = ("the same as", "grouped with", "grouped with", "owned by", "riding", "made by")
_THINGS = {3: "creature", 4: "player", 5: "object"}


def explain(world: World, row: Row, actor: Actor | None) -> str:
    """Return what a row that does not hold asks for, and how to stage that if it must be."""
    number = row.integer("conditiontypeorreference")
    if actor is None:
        target = row.integer("conditiontarget")
        return f"condition {number} is about target {target}, and there is none"
    kind = KINDS.get(number)
    if kind is None:
        return f"the server has no condition of type {number}"
    values = [0, *(row.integer(f"conditionvalue{n}") for n in (1, 2, 3))]
    names = _names(world, *values[1:])
    words = kind.words.format(*values, **names)
    if row.integer("negativecondition"):
        words = f"not if {actor.name} {words}"
    else:
        words = f"only if {actor.name} {words}"
    if kind.flag:
        words += f" (staged by the flag {kind.flag.format(*values, **names)})"
    return words


def _names(world: World, value1: int, value2: int, value3: int) -> dict[str, str]:
    thing = _THINGS.get(value1, f"thing of type {value1}")
    return {
        "spell": _name(world, "spell", value1),
        "creature": _name(world, "creature", value1),
        "object": _name(world, "object", value1),
        "thing": _name(world, thing, value2) if value2 else f"any {thing}",
        "quest": title_of(world, value1),
        "states": " or ".join(STAGES[state] for state in quest_states_in(value2)),
        "classes": characters.names_in_mask(speech.CLASSES, value1),
        "races": characters.names_in_mask(characters.RACES, value1),
        "side": "Horde" if value1 == 67 else "Alliance",
        "gender": "female" if value1 else "male",
        "dead": "a dead " if value3 else "",
        "instance": "boss_state" if value3 == 2 else "instance_data",
        "relation": _RELATIONS[value2] if 0 <= value2 < len(_RELATIONS) else "related to",
        "compared2": comparison_words(value2),
        "compared3": comparison_words(value3),
    }


def _name(world: World, kind: str, number: int) -> str:
    key = f"{kind}_{number}"
    found = world.content.spells.get(key) or world.content.templates.get(key)
    return found.name if found else f"{kind} {number}"
