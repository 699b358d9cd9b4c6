"""The built-in names that a plugin cannot take over: those of release 0.1.0.

Never add to these. A plugin may have been using any later name first, so its own meaning wins.
"""

AI = frozenset({"creature", "none", "tank", "healer", "damage"})
GM_COMMANDS = frozenset({
    "aura", "config", "despawn", "hit", "kill", "place", "quest", "reward", "say", "set", "spawn",
    "threat",
})  # fmt: skip
REASONS = frozenset({
    "actor_limit", "ambiguous", "bad_target", "bad_value", "blocked", "busy", "cannot_afford",
    "caster_dead", "chance", "class_limit", "dead", "edge", "evading", "excluded", "flying",
    "frozen", "full_health", "immobile", "in_combat", "in_progress", "interrupted",
    "level_too_high", "level_too_low", "menu_full", "missing_aura", "missing_flag", "missing_item",
    "moving", "no_attack", "no_credit", "no_menu", "no_path", "no_power", "no_room", "no_sight",
    "no_target", "none_missing", "not_casting", "not_most_hurt", "not_nearest", "not_offered",
    "not_player", "not_ready", "nothing_to_say", "out_of_jump", "out_of_pool", "out_of_radius",
    "out_of_range", "quest_state", "safezone", "stunned", "target_dead", "unknown_command",
    "unknown_name", "wall", "wrong_class", "wrong_faction",
})  # fmt: skip
