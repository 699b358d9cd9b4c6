"""SmartAI's events: what sets a row off. One with no sources is never loaded by the server."""

from drypull_core.azerothcore.declarations.notation import Declaration, Source, by_number

_CREATURES = (Source.CREATURE,)
_OBJECTS = (Source.OBJECT,)
_BOTH = (Source.CREATURE, Source.OBJECT)
_TIMER = "first_min_ms<first_max_ms! repeat_min_ms<repeat_max_ms! _ _"
_REPEAT = "repeat_min_ms<repeat_max_ms!"
_COOLDOWN = "cooldown_min_ms<cooldown_max_ms!"
_TIMER_AND_RANGE = (
    "first_min_ms<first_max_ms! repeat_min_ms<repeat_max_ms! range_min_yards<range_max_yards!"
)
_SIGHT = (
    "hostility=an_enemy/a_non_enemy/anyone! max_yards cooldown_min_ms<cooldown_max_ms! "
    "player_only:bool!"
)

EVENTS = by_number(
    Declaration(
        0, "in_combat", _TIMER, "in combat, after {first}[, then every {repeat}]", _CREATURES
    ),
    Declaration(
        1, "out_of_combat", _TIMER, "out of combat, after {first}[, then every {repeat}]", _BOTH
    ),
    Declaration(
        2, "health", f"health_min_pct<health_max_pct! {_REPEAT} _ _",
        "at {health} health[, again after {repeat}]", _CREATURES,
    ),
    Declaration(
        3, "mana", f"mana_min_pct<mana_max_pct! {_REPEAT} _ _",
        "at {mana} mana[, again after {repeat}]", _CREATURES,
    ),
    Declaration(4, "aggro", "", "on entering combat", _CREATURES, invoker=True),
    Declaration(
        5, "kill", f"{_COOLDOWN} player_only:bool! creature?",
        "on killing [{player_only}a player|someone][ ({creature})]", _CREATURES, invoker=True,
        lenient=True,
    ),
    Declaration(6, "death", "", "on dying", _CREATURES, invoker=True),
    Declaration(7, "evade", "", "on evading", _CREATURES),
    Declaration(
        8, "spell_hit", f"spell? school_flags {_COOLDOWN}",
        "when hit by [{spell}|a spell][ of schools {school_flags}]", _BOTH, invoker=True,
    ),
    Declaration(
        9, "victim_in_range", _TIMER_AND_RANGE, "when its victim is {range} away[, every {repeat}]",
        _CREATURES, invoker=True,
    ),
    Declaration(
        10, "sight_out_of_combat", _SIGHT,
        "out of combat, on seeing {hostility} within {max_yards}", _CREATURES, invoker=True,
        lenient=True,
    ),
    Declaration(11, "respawn", "where=anywhere/map/area map area", "on spawning", _BOTH),
    Declaration(
        12, "victim_health", f"health_min_pct<health_max_pct! {_REPEAT} _ _",
        "when its victim has {health} health", _CREATURES, invoker=True,
    ),
    Declaration(
        13, "victim_casting", f"{_REPEAT} spell?", "when its victim is casting[ {spell}]",
        _CREATURES, invoker=True,
    ),
    Declaration(
        14, "friend_hurt", f"deficit radius_yards! {_REPEAT}",
        "when a friend within {radius_yards} lacks {deficit} health", _CREATURES, invoker=True,
    ),
    Declaration(
        15, "friend_controlled", f"radius_yards {_REPEAT}",
        "when a friend within {radius_yards} is crowd-controlled", _CREATURES, invoker=True,
    ),
    Declaration(
        16, "friend_lacks_aura", f"spell! radius_yards! {_REPEAT} only_in_combat:bool",
        "when a friend within {radius_yards} lacks {spell}", _CREATURES, invoker=True,
    ),
    Declaration(
        17, "summoned", f"creature? {_COOLDOWN}", "on summoning [{creature}|a creature]", _BOTH,
        invoker=True,
    ),
    Declaration(
        18, "victim_mana", f"mana_min_pct<mana_max_pct! {_REPEAT} _ _",
        "when its victim has {mana} mana", _CREATURES, invoker=True,
    ),
    Declaration(
        19, "quest_accepted", f"quest? {_COOLDOWN}", "when [{quest}|a quest] is accepted", _BOTH,
        invoker=True,
    ),
    Declaration(
        20, "quest_rewarded", f"quest? {_COOLDOWN}", "when [{quest}|a quest] is handed in", _BOTH,
        invoker=True,
    ),
    Declaration(21, "reached_home", "", "on reaching home", _CREATURES),
    Declaration(
        22, "emote_received", f"text_emote? {_COOLDOWN}",
        "when a player emotes[ {text_emote}] at it", _CREATURES, invoker=True,
    ),
    Declaration(
        23, "has_aura", f"spell! stacks {_REPEAT}",
        "when it [has {stacks}+ stacks of|lacks] {spell}", _CREATURES,
    ),
    Declaration(
        24, "victim_has_aura", f"spell! stacks {_REPEAT}",
        "when its victim has[ {stacks}+ stacks of] {spell}", _CREATURES, invoker=True,
    ),
    Declaration(25, "reset", "", "on reset", _CREATURES),
    Declaration(
        26, "sight_in_combat", _SIGHT, "in combat, on seeing {hostility} within {max_yards}",
        _CREATURES, invoker=True, lenient=True,
    ),
    Declaration(
        27, "passenger_boarded", _COOLDOWN, "when a passenger boards", _CREATURES, invoker=True
    ),
    Declaration(
        28, "passenger_left", _COOLDOWN, "when a passenger leaves", _CREATURES, invoker=True
    ),
    Declaration(
        29, "charmed", "on_remove:bool", "when a charm on it [{on_remove}ends|begins]", _CREATURES
    ),
    Declaration(30, "victim_charmed", "", "when its victim is charmed", _CREATURES),
    Declaration(
        31, "spell_hit_target", f"spell? school_flags {_COOLDOWN}", "when its [{spell}|spell] hits",
        _CREATURES, invoker=True,
    ),
    Declaration(
        32, "damaged", f"amount_min<amount_max! {_COOLDOWN} _ _", "on taking {amount} damage",
        _CREATURES, invoker=True,
    ),
    Declaration(
        33, "damaged_target", f"amount_min<amount_max! {_COOLDOWN} _ _",
        "on dealing {amount} damage", _CREATURES, invoker=True,
    ),
    Declaration(
        34, "movement_ended", "movement_type@0-19 point path_id", "on arriving[ at point {point}]",
        _CREATURES,
    ),
    Declaration(
        35, "summon_despawned", f"creature? {_COOLDOWN}", "when its [{creature}|summon] despawns",
        _BOTH, invoker=True,
    ),
    Declaration(36, "corpse_removed", "", "when its corpse is removed", _CREATURES),
    Declaration(37, "ai_started", "", "when its script starts", _BOTH),
    Declaration(
        38, "data_set", f"field value {_COOLDOWN}", "when its data {field} is set to {value}",
        _BOTH, invoker=True,
    ),
    Declaration(39, "escort_started", "point escort_path", "when its escort starts", _CREATURES),
    Declaration(
        40, "escort_reached", "point escort_path",
        "on reaching [point {point}|any point] of [{escort_path}|its escort]", _CREATURES,
    ),
    Declaration(41, "transport_player_boarded", "", "when a player boards the transport", ()),
    Declaration(
        42, "transport_creature_boarded", "creature?",
        "when [{creature}|a creature] boards the transport", (), invoker=True,
    ),
    Declaration(43, "transport_player_left", "", "when a player leaves the transport", ()),
    Declaration(44, "transport_moved", "point", "when the transport reaches point {point}", ()),
    Declaration(
        45, "instance_entered", "team cooldown_min_ms<cooldown_max_ms",
        "when a player enters the instance", (), invoker=True,
    ),
    Declaration(
        46, "area_trigger", "area_trigger?", "when a player enters [{area_trigger}|the area]",
        (Source.AREA_TRIGGER,), invoker=True,
    ),
    Declaration(47, "own_quest_accepted", "", "when the quest is accepted", ()),
    Declaration(48, "own_quest_goal_met", "", "when a goal of the quest is met", ()),
    Declaration(49, "own_quest_complete", "", "when the quest is complete", ()),
    Declaration(50, "own_quest_rewarded", "", "when the quest is handed in", ()),
    Declaration(51, "own_quest_failed", "", "when the quest fails", ()),
    Declaration(
        52, "text_over", "group creature", "when text {group}[ of {creature}] is over", _BOTH
    ),
    Declaration(
        53, "healed", f"amount_min<amount_max! {_COOLDOWN} _ _", "on being healed for {amount}",
        _CREATURES, invoker=True,
    ),
    Declaration(54, "just_summoned", "", "on being summoned", _CREATURES, invoker=True),
    Declaration(
        55, "escort_paused", "point escort_path", "when its escort pauses[ at point {point}]",
        _CREATURES,
    ),
    Declaration(
        56, "escort_resumed", "point escort_path", "when its escort resumes[ at point {point}]",
        _CREATURES,
    ),
    Declaration(
        57, "escort_stopped", "point escort_path", "when its escort is stopped[ at point {point}]",
        _CREATURES,
    ),
    Declaration(
        58, "escort_ended", "point escort_path", "when [{escort_path}|its escort] ends", _CREATURES
    ),
    Declaration(59, "timed_event", "id", "on timed event {id}", _BOTH),
    Declaration(60, "update", _TIMER, "after {first}[, then every {repeat}]", _BOTH),
    Declaration(61, "link", "", "then"),
    Declaration(
        62, "gossip_select", "menu option", "when option {option} of {menu} is chosen", _BOTH,
        invoker=True,
    ),
    Declaration(63, "just_created", "", "on being created", _BOTH),
    Declaration(
        64, "gossip_hello", "filter=any/hello/use", "when a player talks to it or uses it", _BOTH,
        invoker=True,
    ),
    Declaration(
        65, "follow_ended", "", "when it has followed to the end", _CREATURES, invoker=True
    ),
    Declaration(
        66, "phase_changed", "phase_flags@1-4095", "on entering a phase in mask {phase_flags}",
        _BOTH,
    ),
    Declaration(
        67, "behind_victim", _TIMER_AND_RANGE, "when behind its victim[, every {repeat}]",
        _CREATURES, invoker=True,
    ),
    Declaration(68, "game_event_started", "game_event", "when {game_event} starts", _BOTH),
    Declaration(69, "game_event_ended", "game_event", "when {game_event} ends", _BOTH),
    Declaration(
        70, "object_state_changed", "state", "when its loot state becomes {state}", _OBJECTS,
        invoker=True,
    ),
    Declaration(71, "object_event", "id", "on object event {id}", _OBJECTS),
    Declaration(
        72, "action_done", "id@0-1003 cooldown_min_ms<cooldown_max_ms", "on action {id}",
        _CREATURES, invoker=True,
    ),
    Declaration(73, "spell_click", "", "when a player clicks it", _CREATURES, invoker=True),
    Declaration(
        74, "friend_health", f"first_min_ms<first_max_ms! {_REPEAT} health_pct@0-100 radius_yards",
        "when a friend[ within {radius_yards}] is below {health_pct} health", _CREATURES,
        invoker=True,
    ),
    Declaration(
        75, "creature_near", "creature_guid? creature? max_yards repeat_ms",
        "when [{creature}][{creature_guid}] is within {max_yards}", _CREATURES, invoker=True,
    ),
    Declaration(
        76, "object_near", "object_guid? object? max_yards repeat_ms",
        "when [{object}][{object_guid}] is within {max_yards}", _CREATURES,
    ),
    Declaration(
        77, "counter_set", f"id! value! {_COOLDOWN}", "when counter {id} reaches {value}", _BOTH
    ),
    Declaration(
        82, "summon_died", f"creature? {_COOLDOWN}", "when its [{creature}|summon] dies", _BOTH,
        invoker=True,
    ),
    Declaration(
        101, "players_near", f"count radius_yards first_ms {_REPEAT}",
        "when {count} or more players are within {radius_yards}", _BOTH, invoker=True,
    ),
    Declaration(
        102, "few_players_near", f"count radius_yards first_ms {_REPEAT}",
        "when fewer than {count} players are within {radius_yards}", _BOTH,
    ),
    Declaration(
        103, "units_near", "kind=creatures/objects entry count radius_yards repeat_ms",
        "when {count} or more {kind} of entry {entry} are within {radius_yards}", _BOTH,
    ),
    Declaration(
        104, "few_units_near", "kind=creatures/objects entry count radius_yards repeat_ms",
        "when fewer than {count} {kind} of entry {entry} are within {radius_yards}", _BOTH,
    ),
    Declaration(
        105, "enemy_casting", _TIMER_AND_RANGE,
        "when an enemy {range} away is casting[, every {repeat}]", _CREATURES, invoker=True,
    ),
    Declaration(
        106, "enemy_in_range", _TIMER_AND_RANGE, "when an enemy is {range} away[, every {repeat}]",
        _CREATURES, invoker=True,
    ),
    Declaration(
        107, "summon_evaded", f"creature? {_COOLDOWN}", "when its [{creature}|summon] evades",
        _BOTH, invoker=True,
    ),
    Declaration(
        108, "waypoint_reached", "point path",
        "on reaching [point {point}|any point] of [{path}|its path]", _CREATURES,
    ),
    Declaration(109, "path_ended", "point path", "when [{path}|its path] ends", _CREATURES),
    Declaration(
        110, "victim_in_melee", f"first_min_ms<first_max_ms! {_REPEAT} extra_yards invert:bool",
        "when its victim is [{invert}out of|in] melee range[, every {repeat}]", _CREATURES,
        invoker=True,
    ),
)  # fmt: skip
