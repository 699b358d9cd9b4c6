"""The actions below 200, whose numbers AzerothCore shares with TrinityCore."""

from drypull_core.azerothcore.declarations.notation import Declaration, Source, by_number

_NOT_OBJECTS = (Source.CREATURE, Source.AREA_TRIGGER, Source.LIST)
_REPEAT = "repeat_min_ms<repeat_max_ms!"

SHARED_ACTIONS = by_number(
    Declaration(
        1,
        "talk",
        "text duration_ms use_talk_target:bool! delay_ms",
        "say {text}[ after {delay_ms}]",
        lenient=True,
    ),
    Declaration(2, "set_faction", "faction?", "take [{faction}|its own faction]"),
    Declaration(3, "morph", "creature? model?", "look like [{creature}{model}|itself]"),
    Declaration(4, "sound", "sound! only_self:bool! distance", "play {sound}", lenient=True),
    Declaration(5, "emote", "emote!", "play {emote}"),
    Declaration(6, "fail_quest", "quest!", "fail {quest} for {target}"),
    Declaration(
        7,
        "offer_quest",
        "quest! direct_add:bool!",
        "[{direct_add}give|offer] {quest} to {target}",
        lenient=True,
    ),
    Declaration(
        8, "set_react_state", "state=passive/defensive/aggressive!", "make {target} {state}"
    ),
    Declaration(9, "activate_object", "", "activate {target}"),
    Declaration(
        10,
        "random_emote",
        "emote_1? emote_2? emote_3? emote_4? emote_5? emote_6?",
        "play a random emote",
    ),
    Declaration(
        11,
        "cast",
        "spell! cast_flags trigger_flags targets_limit",
        "cast {spell} on {target}[ ({cast_flags})]",
    ),
    Declaration(
        12,
        "summon",
        "creature! summon_type@1-8 duration_ms attack_invoker:bool! attack_owner:bool summon_flags",
        "summon {creature} at {target}",
        lenient=True,
    ),
    Declaration(
        13,
        "threat_single",
        "raise_pct lower_pct",
        "[lower by {lower_pct}|raise by {raise_pct}] the threat of {target}",
    ),
    Declaration(
        14,
        "threat_all",
        "raise_pct lower_pct",
        "[lower all threat by {lower_pct}|raise all threat by {raise_pct}]",
    ),
    Declaration(15, "quest_event", "quest!", "give {target} the event credit of {quest}"),
    Declaration(16, "reserved", "_ _ _ _ _ _", "do nothing", refused=True),
    Declaration(17, "set_emote_state", "emote!", "hold {emote}"),
    Declaration(
        18, "set_unit_flags", "flags second_field:bool", "set unit flags {flags} on {target}"
    ),
    Declaration(
        19,
        "remove_unit_flags",
        "flags second_field:bool",
        "remove unit flags {flags} from {target}",
    ),
    Declaration(20, "auto_attack", "on:bool!", "[{on}start|stop] swinging", lenient=True),
    Declaration(21, "combat_movement", "on:bool!", "[{on}start|stop] chasing", lenient=True),
    Declaration(22, "set_phase", "phase@0-12", "enter phase {phase}"),
    Declaration(23, "step_phase", "up@0-13 down@0-13", "go [up {up}|down {down}] in phase"),
    Declaration(24, "evade", "", "make {target} evade"),
    Declaration(25, "flee_for_help", "with_emote:bool", "flee for help"),
    Declaration(
        26, "group_quest_event", "quest!", "give the group of {target} the event credit of {quest}"
    ),
    Declaration(27, "stop_combat", "", "leave combat"),
    Declaration(28, "remove_aura", "spell? charges", "remove [{spell}|all auras] from {target}"),
    Declaration(
        29,
        "follow",
        "distance_yards angle end_creature:creature credit credit_type=kill/event alive_state",
        "follow {target}[ as far as {end_creature}]",
    ),
    Declaration(
        30,
        "random_phase",
        "phase_1@0-12 phase_2@0-12 phase_3@0-12 phase_4@0-12 phase_5@0-12 phase_6@0-12",
        "enter one of phases [{phase_1}][, {phase_2}][, {phase_3}][, {phase_4}][, {phase_5}][, "
        "{phase_6}]",
    ),
    Declaration(
        31, "random_phase_range", "phase_min@0-12<phase_max@0-12!", "enter a phase from {phase}"
    ),
    Declaration(32, "reset_object", "", "reset {target}"),
    Declaration(33, "kill_credit", "creature!", "credit {target} with killing {creature}"),
    Declaration(
        34,
        "set_instance_data",
        "field value kind=data/boss_state!",
        "set the instance's {kind} {field} to {value}",
    ),
    Declaration(35, "set_instance_guid", "field", "store {target} in the instance's field {field}"),
    Declaration(
        36,
        "update_template",
        "creature! update_level:bool!",
        "turn {target} into {creature}",
        lenient=True,
    ),
    Declaration(37, "die", "delay_ms", "die[ after {delay_ms}]"),
    Declaration(38, "combat_with_zone", "", "enter combat with the whole zone", _NOT_OBJECTS),
    Declaration(
        39,
        "call_for_help",
        "radius_yards with_emote:bool!",
        "call for help within {radius_yards}",
        lenient=True,
    ),
    Declaration(40, "set_sheath", "state=nothing/melee_weapons/a_ranged_weapon!", "hold {state}"),
    Declaration(
        41,
        "despawn",
        "delay_ms respawn_s remove_from_world:bool",
        "despawn {target}[ after {delay_ms}]",
    ),
    Declaration(
        42,
        "set_invincibility",
        "health health_pct",
        "[never fall below {health_pct} health|never fall below {health} health]",
    ),
    Declaration(43, "mount", "creature? model?", "[ride {creature}{model}|dismount]"),
    Declaration(44, "set_phase_mask", "flags", "put {target} in the world's phases {flags}"),
    Declaration(45, "set_data", "field value", "set data {field} to {value} on {target}"),
    Declaration(46, "move_forward", "distance_yards", "move {distance_yards} forward"),
    Declaration(
        47, "set_visible", "on:bool!", "make {target} [{on}visible|invisible]", lenient=True
    ),
    Declaration(
        48, "set_active", "on:bool", "[{on}keep|stop keeping] {target} active with no player near"
    ),
    Declaration(49, "attack", "", "attack {target}"),
    Declaration(
        50,
        "summon_object",
        "object! duration_s at_target:bool summon_type",
        "summon {object} at {target}[ for {duration_s}]",
    ),
    Declaration(51, "kill", "", "kill {target}"),
    Declaration(52, "start_flight", "taxi_path!", "send {target} along {taxi_path}"),
    Declaration(
        53,
        "start_escort",
        "movement=as_it_is/walking/running! escort_path! repeat:bool! quest? despawn_ms "
        "react_state@0-3",
        "start along {escort_path}[ for {quest}]",
        lenient=True,
    ),
    Declaration(54, "pause_escort", "duration_ms", "pause its escort[ for {duration_ms}]"),
    Declaration(
        55,
        "stop_escort",
        "despawn_ms quest? fail:bool!",
        "stop its escort[{fail} as failed]",
        lenient=True,
    ),
    Declaration(56, "add_item", "item! count!", "give {count} of {item} to {target}"),
    Declaration(57, "remove_item", "item! count!", "take {count} of {item} from {target}"),
    Declaration(
        58,
        "install_template",
        "template=basic/caster/turret/passive/caged_object/caged_creature! value_1 value_2 "
        "value_3 value_4 value_5",
        "install the {template} behaviour",
    ),
    Declaration(59, "set_run", "on:bool!", "[{on}run|walk] from now on", lenient=True),
    Declaration(60, "set_fly", "on:bool speed disable_gravity:bool", "[{on}start|stop] flying"),
    Declaration(61, "set_swim", "on:bool!", "[{on}start|stop] swimming", lenient=True),
    Declaration(62, "teleport", "map!", "teleport {target} to {position} on {map}"),
    Declaration(
        63,
        "set_counter",
        "id value reset:bool! subtract:bool",
        "[{reset}set|change] counter {id} of {target} [{reset}to|by] [{subtract}-]{value}",
        lenient=True,
    ),
    Declaration(64, "store_targets", "id", "remember {target} as list {id}"),
    Declaration(65, "resume_escort", "", "resume its escort"),
    Declaration(66, "face", "quick:bool random:bool turn_degrees", "face {target}"),
    Declaration(
        67,
        "create_timed_event",
        f"id first_min_ms<first_max_ms! {_REPEAT} chance_pct",
        "start timed event {id} in {first}[, then every {repeat}]",
    ),
    Declaration(68, "play_movie", "movie", "show movie {movie} to {target}"),
    Declaration(
        69,
        "move_to",
        "point transport:bool controlled:bool contact_yards combat_reach:bool "
        "no_forced_destination:bool",
        "move to {target}[ as point {point}]",
    ),
    Declaration(70, "respawn", "object_respawn_s", "respawn {target}"),
    Declaration(
        71, "equip", "equipment slot_flags item_1 item_2 item_3", "change the equipment of {target}"
    ),
    Declaration(72, "close_gossip", "", "close the menu of {target}"),
    Declaration(73, "trigger_timed_event", "id _ _ _ _ _", "set off timed event {id}"),
    Declaration(74, "remove_timed_event", "id _ _ _ _ _", "cancel timed event {id}"),
    Declaration(75, "add_aura", "spell!", "put {spell} on {target}"),
    Declaration(76, "override_base_object", "", "run its script as {target}"),
    Declaration(77, "reset_base_object", "", "run its script as itself again"),
    Declaration(78, "reset_script", "", "reset its script"),
    Declaration(79, "set_ranged_movement", "distance_yards angle", "chase at {distance_yards}"),
    Declaration(
        80,
        "run_list",
        "list timer_type=out_of_combat/in_combat/always allow_override:bool!",
        "run {list} on {target}",
        lenient=True,
    ),
    Declaration(81, "set_npc_flags", "flags", "set the NPC flags of {target} to {flags}"),
    Declaration(82, "add_npc_flags", "flags", "add NPC flags {flags} to {target}"),
    Declaration(83, "remove_npc_flags", "flags", "remove NPC flags {flags} from {target}"),
    Declaration(84, "simple_talk", "text duration_ms", "make {target} say {text}"),
    Declaration(
        85,
        "self_cast",
        "spell cast_flags trigger_flags targets_limit",
        "make {target} cast {spell} on itself",
        refused=True,
    ),
    Declaration(
        86,
        "cross_cast",
        "spell! cast_flags caster_type caster_1 caster_2 caster_3",
        "make {inner_target} cast {spell} on {target}",
    ),
    Declaration(
        87,
        "run_random_list",
        "list_1 list_2 list_3 list_4 list_5 list_6",
        "run one of [{list_1}][, {list_2}][, {list_3}][, {list_4}][, {list_5}][, {list_6}] on "
        "{target}",
    ),
    Declaration(
        88, "run_list_in_range", "list_min:list<list_max:list!", "run one from {list} on {target}"
    ),
    Declaration(
        89, "wander", "radius_yards", "make {target} [wander within {radius_yards}|stand still]"
    ),
    Declaration(90, "set_bytes", "value field", "set pose field {field} of {target} to {value}"),
    Declaration(
        91, "remove_bytes", "value field", "clear {value} from pose field {field} of {target}"
    ),
    Declaration(
        92,
        "interrupt",
        "with_delayed:bool! spell with_instant:bool!",
        "interrupt [{spell}|the cast] of {target}",
        lenient=True,
    ),
    Declaration(93, "object_animation", "animation", "play animation {animation} of {target}"),
    Declaration(94, "set_dynamic_flags", "flags", "set the dynamic flags of {target} to {flags}"),
    Declaration(95, "add_dynamic_flags", "flags", "add dynamic flags {flags} to {target}"),
    Declaration(96, "remove_dynamic_flags", "flags", "remove dynamic flags {flags} from {target}"),
    Declaration(97, "jump", "speed_xy speed_z self_jump:bool", "jump to {target}"),
    Declaration(98, "send_menu", "menu npc_text", "show {menu} to {target}"),
    Declaration(99, "set_loot_state", "state", "set the loot state of {target} to {state}"),
    Declaration(100, "send_targets", "id", "hand stored list {id} to {target}"),
    Declaration(
        101,
        "set_home",
        "to_spawn:bool",
        "make [{to_spawn}its spawn point|this place] the home of {target}",
    ),
    Declaration(
        102,
        "set_health_regen",
        "on:bool!",
        "[{on}let|do not let] {target} regain health",
        lenient=True,
    ),
    Declaration(103, "set_root", "on:bool!", "[{on}root|free] {target}", lenient=True),
    Declaration(104, "set_object_flags", "flags", "set the object flags of {target} to {flags}"),
    Declaration(105, "add_object_flags", "flags", "add object flags {flags} to {target}"),
    Declaration(106, "remove_object_flags", "flags", "remove object flags {flags} from {target}"),
    Declaration(
        107,
        "summon_group",
        "summon_group attack_invoker:bool attack_owner:bool",
        "bring in {summon_group}",
    ),
    Declaration(
        108, "set_power", "power_type@0-7 amount", "set power {power_type} of {target} to {amount}"
    ),
    Declaration(
        109, "add_power", "power_type@0-7 amount", "give {amount} of power {power_type} to {target}"
    ),
    Declaration(
        110,
        "remove_power",
        "power_type@0-7 amount",
        "take {amount} of power {power_type} from {target}",
    ),
    Declaration(111, "stop_game_event", "game_event!", "stop {game_event}"),
    Declaration(112, "start_game_event", "game_event!", "start {game_event}"),
    Declaration(
        113,
        "start_closest_path",
        "path_min:path<path_max:path! repeat:bool! movement=as_it_is/walking/running! "
        "path_source=waypoint_data/waypoints",
        "start along the nearest from {path}",
    ),
    Declaration(114, "rise", "distance_yards", "rise {distance_yards}"),
    Declaration(
        115,
        "random_sound",
        "sound_1? sound_2? sound_3? sound_4? only_self:bool distance",
        "play a random sound",
    ),
    Declaration(116, "set_corpse_delay", "delay_s", "keep the corpse of {target} for {delay_s}"),
    Declaration(117, "disable_evade", "on:bool!", "[{on}never evade|evade as usual]", lenient=True),
    Declaration(118, "set_object_state", "state", "set the state of {target} to {state}"),
    Declaration(119, "set_can_fly", "on:bool", "be able to fly", refused=True),
    Declaration(
        120, "remove_auras_by_type", "aura_type", "remove auras of type {aura_type}", refused=True
    ),
    Declaration(121, "set_sight", "distance_yards", "make {target} see {distance_yards}"),
    Declaration(122, "flee", "duration_ms", "make {target} flee[ for {duration_ms}]"),
    Declaration(
        123,
        "add_threat",
        "raise_by lower_by",
        "[take {lower_by} threat from|add {raise_by} threat to] {target}",
    ),
    Declaration(
        124,
        "load_equipment",
        "equipment force:bool!",
        "give equipment {equipment} to {target}",
        lenient=True,
    ),
    Declaration(
        125, "trigger_random_timed_event", "id_min<id_max", "set off a timed event from {id}"
    ),
    Declaration(126, "remove_objects", "", "remove the objects that {target} summoned"),
    Declaration(127, "remove_movement", "", "remove a movement", refused=True),
    Declaration(128, "play_animation_kit", "", "play an animation kit", refused=True),
    Declaration(129, "play_scene", "", "play a scene", refused=True),
    Declaration(130, "cancel_scene", "", "cancel a scene", refused=True),
    Declaration(131, "spawn_group", "", "spawn a group", refused=True),
    Declaration(132, "despawn_group", "", "despawn a group", refused=True),
    Declaration(133, "respawn_by_guid", "", "respawn a spawn", refused=True),
    Declaration(
        134,
        "invoker_cast",
        "spell cast_flags trigger_flags targets_limit",
        "make the invoker cast {spell} on {target}",
        invoker=True,
    ),
    Declaration(135, "play_cinematic", "cinematic", "show cinematic {cinematic} to {target}"),
    Declaration(
        136,
        "set_speed",
        "movement_type@0-8 whole fraction",
        "set speed {movement_type} of {target} to {whole}.{fraction}",
    ),
    Declaration(
        142, "set_health", "health_pct@1-100", "set the health of {target} to {health_pct}"
    ),
)
