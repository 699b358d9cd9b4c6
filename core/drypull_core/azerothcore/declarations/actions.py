"""SmartAI's actions: what a row does. Those from 200 up, here, are AzerothCore's own."""

from drypull_core.azerothcore.declarations.notation import Declaration, by_number
from drypull_core.azerothcore.declarations.shared_actions import SHARED_ACTIONS

ACTIONS = SHARED_ACTIONS | by_number(
    Declaration(
        201, "move_target_to", "point no_forced_destination:bool", "move {target} to {position}"
    ),
    Declaration(203, "exit_vehicle", "", "make {target} leave its vehicle"),
    Declaration(
        204, "set_movement_flags", "flags", "set the movement flags of {target} to {flags}"
    ),
    Declaration(
        205,
        "set_combat_distance",
        "distance_yards",
        "set the combat distance of {target} to {distance_yards}",
    ),
    Declaration(206, "dismount", "", "dismount {target}"),
    Declaration(207, "set_hover", "on:bool", "make {target} [{on}hover|land]"),
    Declaration(
        208,
        "add_immunity",
        "kind id value",
        "make {target} immune to {value} of kind {kind}",
        lenient=True,
    ),
    Declaration(
        209,
        "remove_immunity",
        "kind id value",
        "end the immunity of {target} to {value} of kind {kind}",
        lenient=True,
    ),
    Declaration(210, "fall", "", "make {target} fall"),
    Declaration(211, "set_phase_reset", "on:bool", "[{on}leave|keep] its phase on reset"),
    Declaration(
        212, "stop_motion", "stop_moving:bool expire_movement:bool", "stop {target} moving"
    ),
    Declaration(213, "no_environment_update", "", "stop the terrain updates of {target}"),
    Declaration(214, "zone_under_attack", "", "announce that the zone is under attack"),
    Declaration(215, "load_grid", "", "load the map around {position}"),
    Declaration(216, "music", "sound! only_self:bool audience", "play {sound} as music"),
    Declaration(
        217,
        "random_music",
        "sound_1? sound_2? sound_3? sound_4? only_self:bool audience",
        "play random music",
    ),
    Declaration(
        218,
        "custom_cast",
        "spell! cast_flags points_1 points_2 points_3",
        "cast {spell} on {target} with {points_1}, {points_2} and {points_3} points",
        lenient=True,
    ),
    Declaration(
        219,
        "summon_cone",
        "creature duration_ms ring_gap_yards gap_yards length_yards width_degrees",
        "summon a cone of {creature}",
    ),
    Declaration(
        220,
        "player_talk",
        "string yell:bool",
        "make {target} [{yell}yell|say] server string {string}",
        lenient=True,
    ),
    Declaration(
        221,
        "summon_vortex",
        "creature duration_ms scale curve max_yards step_degrees",
        "summon a spiral of {creature}",
    ),
    Declaration(222, "start_encounter", "", "reset the cooldowns of {target}", lenient=True),
    Declaration(
        223,
        "do_action",
        "id negative:bool to_instance:bool",
        "send action [{negative}-]{id} to {target}",
    ),
    Declaration(224, "stop_attack", "", "make {target} stop attacking"),
    Declaration(
        225,
        "send_guid",
        "of_invoker:bool index",
        "send [{of_invoker}the invoker's|its own] guid to {target}",
    ),
    Declaration(
        226,
        "scripted_spawn",
        "on:bool spawn_min_s<spawn_max_s respawn_s corpse_s keep:bool",
        "[{on}start|stop] the scripted spawning of {target}",
    ),
    Declaration(227, "set_scale", "scale_pct", "scale {target} to {scale_pct}"),
    Declaration(
        228,
        "summon_ring",
        "creature duration_ms count start_degrees step_degrees distance_yards",
        "summon {count} of {creature} in a ring",
    ),
    Declaration(229, "spell_visual", "visual", "play spell visual {visual} on {target}"),
    Declaration(
        230,
        "follow_in_formation",
        "on:bool formation distance",
        "make {target} [{on}follow it in formation|stop following]",
    ),
    Declaration(
        231,
        "turn_target",
        "toward=its_home_facing/an_angle/this_creature/another_target other_type other_1 "
        "other_2 other_3 other_4",
        "turn {target} to {toward}",
    ),
    Declaration(
        232,
        "start_path",
        "path repeat:bool path_source=waypoint_data/waypoints",
        "start {target} along {path}[{repeat}, repeating]",
    ),
    Declaration(
        233,
        "start_random_path",
        "path_min:path<path_max:path repeat:bool",
        "start {target} along one from {path}",
    ),
    Declaration(234, "stop_movement", "", "stop the movement of {target}"),
    Declaration(
        235, "pause_movement", "duration_ms", "pause the movement of {target}[ for {duration_ms}]"
    ),
    Declaration(236, "resume_movement", "delay_ms", "resume the movement of {target}"),
    Declaration(
        237, "world_script", "id value", "send event {id} with {value} to the world's script"
    ),
    Declaration(
        238,
        "disable_reward",
        "reputation:bool! loot:bool!",
        "give [{reputation}no ]reputation and [{loot}no ]loot",
        lenient=True,
    ),
    Declaration(
        239, "set_animation_tier", "tier@0-4", "set the animation tier of {target} to {tier}"
    ),
    Declaration(240, "set_menu", "menu", "give {menu} to {target}"),
    Declaration(241, "summon_object_group", "group", "summon object group {group}"),
)
