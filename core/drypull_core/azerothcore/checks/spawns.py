"""The start-up tests of spawns, addons, summon groups, paths and formations."""

from __future__ import annotations

from itertools import groupby

from drypull_core.azerothcore.checks.inspection import DROPPED, KEPT, Checked, Inspection

MAX_COORDINATE_YARDS = 17066.16

_IDLE, _WANDERING, _ON_A_PATH = 0, 1, 2
_UNSEEN_OBJECT_TYPES = (6, 8)
_SUMMONER_KINDS = ("creature", "object", "map")
_FORMATION_FLAGS = 0x23F
_FOLLOWS_LEADER = 0x200


def check_creatures(inspection: Inspection) -> None:
    """Test `creature`."""
    harder_versions = {
        template[f"difficulty_entry_{number}"]
        for template in inspection.each("creature_template")
        for number in (1, 2, 3)
    }
    for spawn in inspection.each("creature"):
        spawn.need("id1", "creature")
        spawn.need_if_set("id2", "creature")
        spawn.need_if_set("id3", "creature")
        spawn.need("map", "map")
        if not spawn["id2"]:
            spawn.unused("id3", "id2 is 0", DROPPED)
        if spawn["id1"] and spawn["id1"] in harder_versions:
            problem = f"creature {spawn['id1']} is another creature's difficulty entry"
            spawn.error("bad_value", problem, "Spawn the normal version", DROPPED)
        if lacks_equipment(inspection, spawn["id1"], spawn["equipment_id"]):
            problem = f"creature {spawn['id1']} has no equipment {spawn['equipment_id']}"
            mend = "Add it to creature_equip_template, or use 0"
            spawn.error("missing_equipment", problem, mend, {"equipment_id": 0})
        _check_movement(spawn)
        _check_phase_mask(spawn)


def lacks_equipment(inspection: Inspection, entry: int, equipment: int) -> bool:
    """Tell whether a set of equipment is known to be missing. Set -1 is any of the creature's."""
    if not equipment or not inspection.tables.is_whole("creature_equip_template"):
        return False
    sets = inspection.rows("creature_equip_template", creatureid=entry)
    return not any(equipment in (-1, each.integer("id")) for each in sets)


def _check_movement(spawn: Checked) -> None:
    spawn.within("MovementType", _IDLE, _ON_A_PATH, {"MovementType": _IDLE})
    movement, radius_yards = spawn["MovementType"], spawn.real("wander_distance")
    if radius_yards < 0:
        spawn.error("bad_value", "wander_distance is negative", "Use 0", {"wander_distance": 0.0})
    elif movement == _WANDERING and not radius_yards:
        problem = "MovementType 1 wanders, but wander_distance is 0"
        spawn.error("bad_movement", problem, "Give a distance", {"MovementType": _IDLE})
    elif movement == _IDLE and radius_yards:
        problem = "wander_distance is set, but MovementType 0 stands still"
        spawn.error("bad_movement", problem, "Use MovementType 1", {"wander_distance": 0.0})


def _check_phase_mask(spawn: Checked) -> None:
    if not spawn["phaseMask"]:
        problem = "phaseMask is 0, which nobody could see"
        spawn.error("bad_value", problem, "Use 1 for the ordinary world", {"phaseMask": 1})


def check_objects(inspection: Inspection) -> None:
    """Test `gameobject`."""
    for spawn in inspection.each("gameobject"):
        spawn.need("id", "object")
        spawn.need("map", "map")
        spawn.within("state", 0, 2)
        _check_phase_mask(spawn)
        _check_place(spawn)
        template = inspection.row_of("object", spawn["id"])
        if template and template.integer("displayid"):
            spawn.need("its displayId", "object_model", number=template.integer("displayid"))
        elif template and template.integer("type") not in _UNSEEN_OBJECT_TYPES:
            problem = f"object {spawn['id']} has no displayId"
            spawn.error("missing_model", problem, "Give it one in gameobject_template")


def _check_place(spawn: Checked) -> None:
    rotation = [spawn.real(f"rotation{number}") for number in range(4)]
    if any(abs(part) > 1 for part in rotation):
        problem = "a rotation column is outside -1 to 1"
        spawn.error("bad_rotation", problem, "The angle belongs in orientation", DROPPED)
    elif abs(sum(part * part for part in rotation) - 1) >= 1e-5:
        problem = "rotation0 to rotation3 are no unit quaternion, so only orientation counts"
        mend = "Use 0, 0, sin(orientation / 2) and cos(orientation / 2)"
        spawn.error("bad_rotation", problem, mend)
    if any(abs(spawn.real(f"position_{axis}")) > MAX_COORDINATE_YARDS for axis in "xyz"):
        spawn.error("bad_position", "it lies outside the map", "Correct its position", DROPPED)


def check_addons(inspection: Inspection) -> None:
    """Test `creature_template_addon` and `creature_addon`."""
    for addon in inspection.each("creature_template_addon"):
        if addon.need("entry", "creature"):
            _check_addon(addon)
    for addon in inspection.each("creature_addon"):
        if addon.need("guid", "creature_guid"):
            _check_addon(addon)


def _check_addon(addon: Checked) -> None:
    addon.clear_if_missing("mount", "model")
    addon.clear_if_missing("emote", "emote")
    addon.within("visibilityDistanceType", 0, 5, {"visibilityDistanceType": 0})
    words = [word for word in addon.text("auras").split(" ") if word]
    kept: list[str] = []
    faults = []
    for word in words:
        if not (word.isascii() and word.isdigit()) or len(word) > 10:
            faults.append(("bad_value", f"auras has {word!r}", "List ids with spaces between"))
        elif word in kept:
            faults.append(("bad_value", f"auras has spell {word} twice", "Remove one"))
        elif addon.lacks("spell", int(word)):
            problem = f"auras names spell {word}, which does not exist"
            faults.append(("missing_spell", problem, "Correct the id, or add it to spell_dbc"))
        else:
            kept.append(word)
    for code, problem, mend in faults:
        addon.error(code, problem, mend, {"auras": " ".join(kept)})


def check_summon_groups(inspection: Inspection) -> None:
    """Test `creature_summon_groups`."""
    for member in inspection.each("creature_summon_groups"):
        if member.within("summonerType", 0, 2):
            member.need("summonerId", _SUMMONER_KINDS[member["summonerType"]])
        member.need("entry", "creature")
        member.within("summonType", 0, 8)


def check_paths(inspection: Inspection) -> None:
    """Test `waypoints` and `waypoint_data`, and that whoever walks a path has one."""
    for _, points in groupby(inspection.each("waypoints"), lambda point: point["entry"]):
        _check_numbering(list(points))
    for point in inspection.each("waypoint_data"):
        point.within("move_type", 0, 3)
    for spawn in inspection.each("creature"):
        if spawn["MovementType"] == _ON_A_PATH:
            _check_walker(spawn)
    for template in inspection.each("creature_template"):
        if template["MovementType"] == _ON_A_PATH:
            _check_walking_template(template)


def _check_numbering(points: list[Checked]) -> None:
    first = points[0]
    # A file may only add points to a stock path.
    continues = first["pointid"] > 2 and not first.inspection.tables.is_whole("waypoints")
    for expected, point in enumerate(points, first["pointid"] if continues else 1):
        if point["pointid"] != expected:
            problem = f"point {point['pointid']} stands where point {expected} should"
            point.error("path_gap", problem, "Number a path's points 1, 2, 3 and so on")
            return


def _check_walking_template(template: Checked) -> None:
    """A spawn has its own MovementType. The template's counts for one that is summoned or added."""
    inspection, entry = template.inspection, template["entry"]
    if inspection.rows("creature", id1=entry) or not inspection.tables.is_whole("creature"):
        return
    addon = inspection.first("creature_template_addon", entry=entry)
    if addon and addon.integer("path_id"):
        template.need("its addon's path_id", "path", KEPT, addon.integer("path_id"))
    elif inspection.tables.is_whole("creature_template_addon"):
        problem = "MovementType 2 walks a path, but it has no addon with a path_id"
        template.error("bad_movement", problem, "Set path_id in creature_template_addon")


def _check_walker(spawn: Checked) -> None:
    inspection = spawn.inspection
    own = inspection.first("creature_addon", guid=spawn["guid"])
    addon = own or inspection.first("creature_template_addon", entry=spawn["id1"])
    if addon and addon.integer("path_id"):
        spawn.need("its addon's path_id", "path", KEPT, addon.integer("path_id"))
    elif own or inspection.tables.is_whole("creature_addon"):
        problem = "MovementType 2 walks a path, but it has no addon with a path_id"
        outcome = {"MovementType": _IDLE} if own else KEPT
        spawn.error("bad_movement", problem, "Set path_id in creature_addon", outcome)


def check_formations(inspection: Inspection) -> None:
    """Test `creature_formations`."""
    for member in inspection.each("creature_formations"):
        flags, leads = member["groupAI"], member["leaderGUID"] == member["memberGUID"]
        has_place = max(member.real("dist"), member.real("angle")) > 0
        if not flags & _FORMATION_FLAGS and (flags or not leads):
            mend = "Use 1 or 2 to assist, and 512 to follow"
            member.error("bad_flags", f"groupAI {flags} has no known bit", mend, DROPPED)
        elif has_place and (leads or not flags & _FOLLOWS_LEADER):
            problem = "dist or angle is set, but this row follows nobody"
            mend = "Clear them, or give a member bit 512 in groupAI"
            member.error("unused_value", problem, mend, {"dist": 0.0, "angle": 0.0})
        member.need("leaderGUID", "creature_guid")
        member.need("memberGUID", "creature_guid")
