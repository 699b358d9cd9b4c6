"""The events that a script hears of. Each function tells whether a row is about what was heard."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import hostility as sides
from drypull_core.azerothcore.creatures.units import GameObject, Player
from drypull_core.azerothcore.smartai.registry import heard
from drypull_core.azerothcore.smartai.script import Signal

_ON_MAP, _IN_ZONE = 1, 2
_ENEMY, _NON_ENEMY = 0, 1
_ON_USE = 2


@heard(
    "aggro", "death", "evade", "reached_home", "reset", "ai_started", "just_created",
    "just_summoned", "corpse_removed", "follow_ended",
)  # fmt: skip
def always(signal: Signal) -> bool:
    return True


@heard()
def respawn(signal: Signal, where: int, map: int, area: int) -> bool:
    me = signal.script.me
    if where == _IN_ZONE:
        return me.spawn is not None and me.spawn.integer("zoneid") == area
    return where != _ON_MAP or map == (me.actor.place.spec.world_map or 0)


@heard()
def kill(signal: Signal, player_only: int, creature: int) -> bool:
    victim = signal.invoker
    if victim is None or (player_only and not isinstance(victim, Player)):
        return False
    return creature in (0, victim.entry)


@heard("spell_hit", "spell_hit_target")
def spell_hit(signal: Signal, spell: int, school_flags: int) -> bool:
    spell_id, schools = signal.values
    return spell in (0, spell_id) and bool(not school_flags or school_flags & schools)


@heard("sight_out_of_combat", "sight_in_combat")
def sight(signal: Signal, hostility: int, max_yards: int, player_only: int) -> bool:
    me, other = signal.script.me, signal.invoker
    if other is None or (player_only and not isinstance(other, Player)):
        return False
    if hostility in (_ENEMY, _NON_ENEMY) and sides.is_hostile(me, other) != (hostility == _ENEMY):
        return False
    return me.gap_to(other) < max_yards and me.has_sight_of(other)


@heard("summoned", "summon_died", "summon_evaded", "summon_despawned")
def summon(signal: Signal, creature: int) -> bool:
    return creature in (0, signal.values[0])


@heard("damaged", "damaged_target", "healed")
def amount(signal: Signal, amount_min: int, amount_max: int) -> bool:
    return amount_min <= signal.values[0] <= amount_max


@heard()
def emote_received(signal: Signal, text_emote: int) -> bool:
    return text_emote == signal.values[0]


@heard()
def movement_ended(signal: Signal, movement_type: int, point: int, path_id: int) -> bool:
    kind, reached = signal.values
    return movement_type in (0, kind) and point in (0, reached) and _on_path(signal, path_id)


@heard("waypoint_reached", "path_ended")
def path_point(signal: Signal, point: int, path: int) -> bool:
    return point in (0, signal.values[0]) and _on_path(signal, path)


@heard()
def escort_started(signal: Signal, escort_path: int) -> bool:
    """The server holds the row's path against the id of the first point."""
    return escort_path in (0, signal.values[0])


@heard("escort_reached", "escort_paused", "escort_resumed", "escort_stopped", "escort_ended")
def escort_point(signal: Signal, point: int, escort_path: int) -> bool:
    return point in (0, signal.values[0]) and escort_path in (0, signal.values[1])


@heard()
def data_set(signal: Signal, field: int, value: int) -> bool:
    return (field, value) == signal.values


@heard()
def text_over(signal: Signal, group: int, creature: int) -> bool:
    return group == signal.values[0] and creature in (0, signal.values[1])


@heard("timed_event", "action_done", "object_event")
def numbered(signal: Signal, id: int) -> bool:
    return id == signal.values[0]


@heard()
def counter_set(signal: Signal, id: int, value: int) -> bool:
    return id == signal.values[0] and signal.script.counters.get(id, 0) == value


@heard()
def phase_changed(signal: Signal, phase_flags: int) -> bool:
    return signal.script.in_phase(phase_flags)


@heard()
def object_state_changed(signal: Signal, state: int) -> bool:
    return state == signal.values[0]


@heard("game_event_started", "game_event_ended")
def game_event_changed(signal: Signal, game_event: int) -> bool:
    return game_event == signal.values[0]


@heard("quest_accepted", "quest_rewarded")
def quest_changed(signal: Signal, quest: int) -> bool:
    return quest in (0, signal.values[0])


@heard()
def gossip_hello(signal: Signal, filter: int) -> bool:
    """Only an object is ever reported as used."""
    return filter != _ON_USE or isinstance(signal.script.me, GameObject)


@heard()
def gossip_select(signal: Signal, menu: int, option: int) -> bool:
    return (menu, option) == signal.values


def _on_path(signal: Signal, path_id: int) -> bool:
    creature = signal.script.creature
    return not path_id or (creature is not None and creature.path_id == path_id)
