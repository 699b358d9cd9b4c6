"""Each type of condition, declared once: whom it can be about, its words, and its test."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from drypull_core.azerothcore.conditions import surroundings
from drypull_core.azerothcore.conditions.question import Asked, GameEvents, compare
from drypull_core.azerothcore.quests import availability, characters, journal
from drypull_core.azerothcore.quests.characters import in_mask, staged, staged_for_world
from drypull_core.azerothcore.quests.definition import quest_of

About = Literal["anything", "unit", "player"]
"""A condition on a player also holds for that player's summon. A game object is no unit."""

_HORDE, _ALLIANCE = 67, 469
_STATE_BITS = {"none": 1, "complete": 2, "taken": 8, "failed": 32, "rewarded": 64}
_RANK_FLOORS = (-6000, -3000, 0, 3000, 9000, 21000, 42000)
"""The reputation at which each rank above Hated begins."""


class Kind(NamedTuple):
    """One type of condition."""

    about: About
    words: str
    """What must be so. `{1}`, `{2}` and `{3}` are the values, and `wording` fills in the rest."""
    test: Callable[[Asked], object]
    flag: str = ""
    """The flag that stages it, when drypull has no rule for what it asks about."""


def _status(asked: Asked) -> str:
    return journal.status(asked.world, asked.actor, asked.value1)


def _in_quest_states(asked: Asked) -> bool:
    return bool(asked.value2 & _STATE_BITS[_status(asked)])


def _has_progress(asked: Asked) -> bool:
    quest = quest_of(asked.world, asked.value1)
    if quest is None or _status(asked) not in journal.IN_THE_LOG:
        return False
    pairs = zip(quest.goals, journal.counts(asked.actor, quest), strict=True)
    return next((n for goal, n in pairs if goal.slot == asked.value2 + 1), 0) == asked.value3


def _done_today(asked: Asked) -> bool:
    quest = quest_of(asked.world, asked.value1)
    return quest is not None and quest.is_periodic and journal.ever_rewarded(asked.actor, quest.id)


def _has_no_rival(asked: Asked) -> bool:
    quest = quest_of(asked.world, asked.value1)
    if quest is None or journal.ever_rewarded(asked.actor, quest.id):
        return False
    return availability.rival(asked.world, asked.actor, quest) is None


def _on_side(asked: Asked) -> bool:
    faction = asked.actor.spec.faction
    if faction is None and characters.race_id(asked.actor) in characters.HORDE_RACES:
        faction = "horde"
    return asked.value1 == (_HORDE if faction == "horde" else _ALLIANCE)


def _has_rank(asked: Asked) -> bool:
    reputation = staged(asked.actor, f"reputation_{asked.value1}")
    return bool(asked.value2 >> sum(reputation >= floor for floor in _RANK_FLOORS) & 1)


def _instance_says(asked: Asked) -> bool:
    name = "boss_state" if asked.value3 == 2 else "instance_data"
    return staged_for_world(asked.world, f"{name}_{asked.value1}") == asked.value2


def _event_is_on(asked: Asked) -> bool:
    started = asked.value1 in asked.world.state[GameEvents]
    return started or bool(staged_for_world(asked.world, f"event_{asked.value1}"))


def _knows_spell(asked: Asked) -> bool:
    return f"spell_{asked.value1}" in (*asked.actor.spec.spells, *asked.actor.flags)


def _health_pct(asked: Asked) -> float:
    return asked.actor.health * 100 / asked.actor.spec.max_health


def _staged(about: About, words: str, flag: str) -> Kind:
    """Declare a type that holds when the actor has a flag, which is named with the first value."""
    return Kind(about, words, lambda a: staged(a.actor, flag.format(0, a.value1)), flag)


def _staged_for_world(words: str, flag: str) -> Kind:
    """Like `_staged`, for a fact about the world, whose flag is on the scenario's player."""
    return Kind(
        "anything", words, lambda a: staged_for_world(a.world, flag.format(0, a.value1)), flag
    )


KINDS: dict[int, Kind] = {
    1: Kind("unit", "has the aura {spell}", surroundings.has_aura),
    2: Kind("player", "has {2} of item {1}", lambda a: a.actor.items.count(a.value1) >= a.value2),
    3: _staged("player", "wears item {1}", "equipped_{1}"),
    4: _staged_for_world("is in zone {1}", "zone_{1}"),
    5: Kind("player", "has a rank in mask {2} with faction {1}", _has_rank, "reputation_{1}=N"),
    6: Kind("player", "is of the {side}", _on_side),
    7: Kind(
        "player",
        "has skill {1} at {2}",
        lambda a: staged(a.actor, f"skill_{a.value1}") >= max(a.value2, 1),
        "skill_{1}={2}",
    ),
    8: Kind("player", "has finished {quest}", lambda a: _status(a) == "rewarded"),
    9: Kind("player", "has {quest} under way", lambda a: _status(a) == "taken"),
    10: Kind(
        "player",
        "is drunk to degree {1}",
        lambda a: staged(a.actor, "drunk") >= a.value1,
        "drunk={1}",
    ),
    11: Kind(
        "anything",
        "finds world state {1} at {2}",
        lambda a: staged_for_world(a.world, f"world_state_{a.value1}") == a.value2,
        "world_state_{1}={2}",
    ),
    12: Kind("anything", "is in game event {1}", _event_is_on, "event_{1}"),
    13: Kind("anything", "finds {instance}_{1} at {2}", _instance_says, "{instance}_{1}={2}"),
    14: Kind("player", "has not taken {quest}", lambda a: _status(a) == "none"),
    15: Kind("unit", "is a {classes}", lambda a: in_mask(a.actor.spec.class_id, a.value1)),
    16: Kind("unit", "is a {races}", lambda a: in_mask(characters.race_id(a.actor), a.value1)),
    17: _staged("player", "has achievement {1}", "achievement_{1}"),
    18: _staged("player", "has title {1}", "title_{1}"),
    19: Kind(
        "anything",
        "is on a difficulty in mask {1}",
        lambda a: a.value1 >> surroundings.difficulty(a.world) & 1,
    ),
    20: Kind("player", "is {gender}", lambda a: (a.actor.spec.gender == "female") == a.value1),
    21: Kind("unit", "is in a state of mask {1}", surroundings.in_state),
    22: Kind(
        "anything", "is on map {1}", lambda a: (a.actor.place.spec.world_map or 0) == a.value1
    ),
    23: _staged_for_world("is in area {1}", "area_{1}"),
    24: Kind("unit", "is a creature of type {1}", surroundings.is_of_creature_type),
    25: Kind("player", "knows {spell}", _knows_spell, "spell_{1}"),
    26: Kind("anything", "is in a phase of mask {1}", surroundings.in_phase),
    27: Kind(
        "unit",
        "is {compared2} level {1}",
        lambda a: compare(a.value2, a.actor.spec.level, a.value1),
    ),
    28: Kind("player", "has {quest} ready to hand in", lambda a: _status(a) == "complete"),
    29: Kind("anything", "is within {2} yd of {dead}{creature}", surroundings.near_creature),
    30: Kind("anything", "is within {2} yd of {object}", surroundings.near_object),
    31: Kind("anything", "is {thing}", surroundings.is_entry),
    32: Kind("anything", "is of a type in mask {1}", surroundings.is_of_type),
    33: Kind("unit", "is {relation} target {1}", surroundings.is_related),
    34: Kind("unit", "reacts to target {1} by mask {2}", surroundings.reacts),
    35: Kind("anything", "is {compared3} {2} yd from target {1}", surroundings.at_distance),
    36: Kind("unit", "is alive", lambda a: a.actor.alive),
    37: Kind(
        "unit", "has {compared2} {1} health", lambda a: compare(a.value2, a.actor.health, a.value1)
    ),
    38: Kind(
        "unit", "has {compared2} {1}% health", lambda a: compare(a.value2, _health_pct(a), a.value1)
    ),
    39: _staged_for_world("is on a realm with achievement {1}", "realm_achievement_{1}"),
    40: _staged("unit", "is in water", "in_water"),
    42: Kind("unit", "is in stand state {1}, {2}", surroundings.stands),
    43: Kind("player", "has done {quest} today", _done_today),
    44: _staged("unit", "is charmed", "charmed"),
    45: _staged("player", "has a pet of a type in mask {1}", "pet"),
    46: Kind("player", "is on a flight", lambda a: a.actor.flying),
    47: Kind("player", "has {quest} {states}", _in_quest_states),
    48: Kind("player", "has {3} of objective {2} of {quest}", _has_progress),
    49: Kind(
        "anything", "is on difficulty {1}", lambda a: surroundings.difficulty(a.world) == a.value1
    ),
    101: Kind("player", "has done nothing in the exclusive group of {quest}", _has_no_rival),
    102: _staged("unit", "has an aura of type {1}", "aura_type_{1}"),
    103: _staged_for_world("finds world script {1} fulfilled", "world_script_{1}"),
    104: Kind("anything", "has {2} as its data {1}", surroundings.has_data),
    105: _staged("player", "is queued for a random dungeon", "queued"),
}


def quest_states_in(mask: int) -> list[str]:
    """Return the quest states of a type 47 condition's mask."""
    return [state for state, bit in _STATE_BITS.items() if mask & bit]
