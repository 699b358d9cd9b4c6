"""Small SmartAI scripts for tests, written by the names of their events, actions and targets.

The map is 80 fields square, a yard each, with `hero` at 40,40 and `ally` at 78,2. Creature 1 is a
hostile ogre, 2 a friendly guide, 3 a hostile mage and 4 a friendly imp. None attacks unprovoked,
and each says the number of the text group that it is asked for. Object 1 is a door, and 2 a lever.
"""

from drypull_core.azerothcore.smartai.registry import number_of
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.arena import Run

OGRE, GUIDE, MAGE, IMP = (f"creature_{entry}_1" for entry in (1, 2, 3, 4))
ZAP, MEND, MARK, SLOW_BOLT = 1, 2, 3, 4

_TEXTS = ", ".join(f"({e}, {g}, 0, '{g}', 12, 100)" for e in range(1, 5) for g in range(4))
_BASE = f"""
INSERT INTO creature_classlevelstats (level, class, basehp0, basemana, damage_base) VALUES
(20, 1, 1000, 0, 1), (20, 8, 500, 1000, 1);
INSERT INTO factiontemplate_dbc (ID, Faction, Flags, FactionGroup, FriendGroup, EnemyGroup) VALUES
(1, 1, 0, 3, 2, 12), (11, 72, 0, 2, 2, 8), (14, 14, 0, 8, 0, 1), (35, 31, 0, 0, 1, 0);
INSERT INTO creature_template (entry, name, minlevel, maxlevel, faction, unit_class, speed_run,
  detection_range, AIName) VALUES
(1, 'Ogre', 20, 20, 14, 1, 1, 0, 'SmartAI'), (2, 'Guide', 20, 20, 35, 1, 1, 0, 'SmartAI'),
(3, 'Mage', 20, 20, 14, 8, 1, 0, 'SmartAI'), (4, 'Imp', 20, 20, 35, 1, 1, 0, 'SmartAI');
INSERT INTO gameobject_template (entry, type, name, AIName) VALUES
(1, 0, 'Door', 'SmartGameObjectAI'), (2, 10, 'Lever', 'SmartGameObjectAI');
INSERT INTO creature_text (CreatureID, GroupID, ID, Text, Type, Probability) VALUES {_TEXTS};
INSERT INTO spellrange_dbc (ID, RangeMax_1, RangeMax_2) VALUES (6, 100, 100);
INSERT INTO spellcasttimes_dbc (ID, Base, Minimum) VALUES (1, 0, 0), (5, 2000, 2000);
INSERT INTO spellduration_dbc (ID, Duration, MaxDuration) VALUES (21, -1, -1);
INSERT INTO spell_dbc (ID, Name_Lang_enUS, CastingTimeIndex, RangeIndex, SchoolMask, DurationIndex,
  Effect_1, EffectBasePoints_1, EffectDieSides_1, EffectAura_1, ImplicitTargetA_1) VALUES
(1, 'Zap', 1, 6, 4, 0, 2, 9, 1, 0, 6), (2, 'Mend', 1, 6, 2, 0, 10, 49, 1, 0, 21),
(3, 'Mark', 1, 6, 2, 21, 6, 0, 0, 4, 25), (4, 'Slow Bolt', 5, 6, 4, 0, 2, 9, 1, 0, 6);
"""
_PLAYER = 'template = "dummy"\nlevel = 20\nclass = 8\nfaction = "alliance"\nmax_mana = 1000'


def row(event, action, target="self", *, of=1, source=0, at=None, link=0, **columns):
    """Describe a row, such as `row("aggro", "talk 1")`. `at` is a field, and `link` a row's id."""
    cells = {"entryorguid": of, "source_type": source, "link": link, **columns}
    for role, words in (("event", event), ("action", action), ("target", target)):
        name, *values = words.split()
        cells[f"{role}_type"] = number_of(role, name)
        cells |= {f"{role}_param{n}": int(value) for n, value in enumerate(values, 1)}
    if at is not None:
        cells |= {"target_x": -at[1], "target_y": -at[0]}
    return cells


def after(ms, action, target="self", **more):
    """Describe a row that runs once. The server's timers fire one tick late: at `ms` + 50."""
    return row(f"update {ms} {ms}", action, target, **more)


def spawn(table, guid, entry, at, **columns):
    """Return SQL for a row of `creature` or `gameobject`."""
    cells = {"guid": guid, "id1" if table == "creature" else "id": entry, **columns}
    return insert(table, cells | {"position_x": -at[1], "position_y": -at[0]})


def path(table, path_id, *fields):
    """Return SQL for a path of `waypoints` or `waypoint_data`."""
    key, point = ("entry", "pointid") if table == "waypoints" else ("id", "point")
    return "".join(
        insert(table, {key: path_id, point: n, "position_x": -y, "position_y": -x})
        for n, (x, y) in enumerate(fields, 1)
    )


def insert(table, cells):
    values = ", ".join(map(repr, cells.values()))
    return f"INSERT INTO {table} ({', '.join(cells)}) VALUES ({values});\n"


class SmartRun(Run):
    def said(self, actor=None):
        """Return (ms, text) for each line."""
        return [(e.ms, e.text) for e in self.all("said") if actor in (None, e.actor)]

    def shown(self, kind):
        """Return the one `cosmetic` of a kind."""
        (event,) = (each for each in self.all("cosmetic") if each.kind == kind)
        return event

    def whys(self):
        """Return (subject, reason) for each row that was held back."""
        return [(each.subject, each.reason) for each in self.all("why", about="row")]

    def targets(self, script="creature_1", row=0):
        """Return a row's targets, for each time that it fired."""
        return [each.targets for each in self.all("row_fired", script=script, row=row)]


def start(folder, *rows, sql="", toml="", wall=(), seed=0, world_map=0):
    """Start a world with these rows, which are numbered from 0 in each script."""
    text, counts = _BASE + sql, {}
    for cells in rows:
        script = cells["entryorguid"], cells["source_type"]
        counts[script] = counts.get(script, -1) + 1
        text += insert("smart_scripts", {"id": counts[script], "comment": "", **cells})
    (folder / "script.sql").write_text(text, encoding="utf-8")
    fields = "\n".join("".join(".#"[(x, y) in wall] for x in range(80)) for y in range(80))
    (folder / "script.toml").write_text(
        f'include = ["script.sql"]\nplayer = "hero"\n[maps.field]\nworld_origin = [0, 0]\n'
        f"world_map = {world_map}\n"
        f'rows = """\n{fields}\n"""\n[actors.hero]\n{_PLAYER}\nat = [40, 40]\n'
        f"[actors.ally]\n{_PLAYER}\nat = [78, 2]\n{toml}",
        encoding="utf-8",
    )
    return SmartRun(load(Source(str(folder / "script.toml"))), seed)
