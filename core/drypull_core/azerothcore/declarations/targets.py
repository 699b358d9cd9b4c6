"""SmartAI's targets: whom or where a row acts on."""

from drypull_core.azerothcore.declarations.notation import Declaration, by_number

_THREAT_FILTER = "max_yards player_only:bool! power_type aura:spell"

TARGETS = by_number(
    Declaration(0, "none", "", "nobody"),
    Declaration(1, "self", "", "itself"),
    Declaration(2, "victim", "", "its victim"),
    Declaration(
        3, "second_on_threat", _THREAT_FILTER, "the second on its threat list", lenient=True
    ),
    Declaration(4, "last_on_threat", _THREAT_FILTER, "the last on its threat list", lenient=True),
    Declaration(
        5,
        "random_enemy",
        _THREAT_FILTER,
        "a random [{player_only}player|enemy][ within {max_yards}]",
        lenient=True,
    ),
    Declaration(
        6,
        "random_enemy_not_top",
        _THREAT_FILTER,
        "a random [{player_only}player|enemy] but the first[ within {max_yards}]",
        lenient=True,
    ),
    Declaration(7, "invoker", "", "the invoker", invoker=True),
    Declaration(8, "position", "", "{position}"),
    Declaration(
        9,
        "creatures_in_range",
        "creature? range_min_yards<range_max_yards life=any/alive/dead",
        "every [{creature}|creature] {range} away",
    ),
    Declaration(10, "creature_by_guid", "creature_guid creature?", "{creature_guid}"),
    Declaration(
        11,
        "creatures_within",
        "creature? max_yards life=any/alive/dead",
        "every [{creature}|creature] within {max_yards}",
    ),
    Declaration(12, "stored", "id", "stored list {id}"),
    Declaration(
        13,
        "objects_in_range",
        "object? range_min_yards<range_max_yards",
        "every [{object}|object] {range} away",
    ),
    Declaration(14, "object_by_guid", "object_guid object?", "{object_guid}"),
    Declaration(
        15, "objects_within", "object? max_yards", "every [{object}|object] within {max_yards}"
    ),
    Declaration(16, "invoker_party", "with_pets:bool", "the invoker's party", invoker=True),
    Declaration(
        17,
        "players_in_range",
        "range_min_yards<range_max_yards max_count",
        "[up to {max_count}|all] players {range} away",
    ),
    Declaration(18, "players_within", "max_yards!", "all players within {max_yards}"),
    Declaration(
        19,
        "closest_creature",
        "creature max_yards dead:bool!",
        "the nearest [{dead}dead ][{creature}|creature][ within {max_yards}]",
        lenient=True,
    ),
    Declaration(
        20,
        "closest_object",
        "object max_yards only_spawned:bool",
        "the nearest [{object}|object][ within {max_yards}]",
    ),
    Declaration(21, "closest_player", "max_yards!", "the nearest player within {max_yards}"),
    Declaration(22, "invoker_vehicle", "", "the invoker's vehicle", invoker=True),
    Declaration(
        23, "owner", "owners_owner:bool!", "its [{owners_owner}summoner's ]summoner", lenient=True
    ),
    Declaration(24, "threat_list", "max_yards", "everyone on its threat list[ within {max_yards}]"),
    Declaration(
        25,
        "closest_enemy",
        "max_yards player_only:bool!",
        "the nearest enemy[ within {max_yards}]",
        lenient=True,
    ),
    Declaration(
        26,
        "closest_friend",
        "max_yards player_only:bool!",
        "the nearest friend[ within {max_yards}]",
        lenient=True,
    ),
    Declaration(27, "loot_recipients", "", "those who may loot it", refused=True),
    Declaration(
        28,
        "farthest",
        "max_yards player_only:bool! in_sight:bool! min_yards",
        'the "farthest" [{player_only}player|enemy][ within {max_yards}]',
        lenient=True,
    ),
    Declaration(29, "passenger", "seat_flags", "its passenger"),
    Declaration(
        201,
        "players_with_aura",
        "spell negate:bool max_yards min_yards",
        "players [{negate}without|with] {spell}",
    ),
    Declaration(
        202,
        "random_point",
        "radius_yards count around_self:bool",
        "a random point within {radius_yards} of [{around_self}itself|{position}]",
    ),
    Declaration(
        203,
        "players_by_role",
        "max_yards role_flags max_count",
        "players of roles {role_flags}",
        lenient=True,
    ),
    Declaration(204, "summons", "creature?", "its summons[ ({creature})]"),
    Declaration(205, "instance_storage", "index kind@1-2", "what the instance stored at {index}"),
    Declaration(
        206,
        "formation",
        "who=members/leader/whole! creature? exclude_self:bool!",
        "its formation ({who})",
        lenient=True,
    ),
)
