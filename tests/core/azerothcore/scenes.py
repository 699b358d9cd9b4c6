"""What the tests that play a little SQL share. A wave sets off one row, and a nod another."""

import math
import tempfile
from functools import cached_property
from pathlib import Path

import pytest

from drypull_core.azerothcore.creatures.roster import unit_of
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.smart_arena import OGRE, SmartRun, after, insert, path, row, spawn, start

PULL = f"gm threat {OGRE} hero"
WAVE, NOD = f"emote 1 {OGRE}", f"emote 2 {OGRE}"
IDLE = row("emote_received 9", "emote 1")
"""A row for a script that should do nothing."""
AURAS = """[auras.slow]\nspeed_pct = -50\n[auras.sprint]\nspeed_pct = 100
[auras.fear]\nfears = true\n[auras.daze]\nconfuses = true\n[auras.mark]
[auras.sleep]\nstuns = true\nends_on = ["damage"]\n[auras.calm]\npacifies = true
[auras.shield]\nimmune_to = ["physical"]\n"""


STRIPS = "".join(
    f'[maps.{name}]\nworld_origin = [0, 0]\nworld_map = {number}\nrows = "{"." * 200}"\n'
    for name, number in (("road", 0), ("hall", 34))
) + "".join(f'[actors.{key}]\nmap = "field"\n' for key in ("hero", "ally"))
"""A layer with two more maps, each 200 yd long and one field wide. The hall is a dungeon."""


class Scene:
    """A scenario that a module's tests share, since loading one takes longer than playing it."""

    def __init__(self, *rows, layer="", **more):
        self.rows, self.layer, self.more = list(rows), layer, more

    def order(self, action, target="self", *, of=1, source=0, to=None, **columns):
        """Add a row, and return the line that sets it off in the first of its entry, or in `to`."""
        assert "scenario" not in vars(self), "the scene has been loaded"
        event = f"data_set 9 {len(self.rows)}"
        self.rows.append(row(event, action, target, of=of, source=source, **columns))
        key = to or f"{'object' if source else 'creature'}_{of}_1"
        return f"gm event {key} {event}"

    @cached_property
    def scenario(self):
        with tempfile.TemporaryDirectory() as folder:
            scenario = start(Path(folder), *self.rows, **self.more).scenario
            if not self.layer:
                return scenario
            layer = Path(folder, "layer.toml")
            layer.write_text(self.layer, encoding="utf-8")
            return load(Source(str(Path(folder, "script.toml")), (str(layer),)))

    def play(self, *lines):
        """Start a new world, and play some lines in it."""
        return SmartRun(self.scenario).play(*lines)


def wave(action, target="self", **more):
    return row("emote_received 1", action, target, **more)


def nod(action, target="self", **more):
    return row("emote_received 2", action, target, **more)


EAST = wave("move_to 1", "position", at=(70, 10))


def template(columns, entry=1):
    return f"UPDATE creature_template SET {columns} WHERE entry = {entry};"


def creature(entry, **columns):
    """Return SQL for one more template, which is like the ogre's but for these columns."""
    cells = {"entry": entry, "name": f"Kind {entry}", "minlevel": 20, "maxlevel": 20, "faction": 14}
    cells |= {"unit_class": 1, "speed_run": 1, "detection_range": 0, "ainame": "SmartAI"}
    return insert("creature_template", cells | columns)


def model(entry, reach_yards, scale=1):
    """Return SQL that gives a creature a size."""
    shown = {"creatureid": entry, "creaturedisplayid": entry, "displayscale": scale}
    return insert("creature_template_model", shown | {"probability": 1}) + insert(
        "creature_model_info", {"displayid": entry, "combatreach": reach_yards}
    )


def placed(key, guid, entry, at):
    """Return TOML that puts a row of `creature` on the map."""
    return f'[actors.{key}]\ntemplate = "creature_{entry}"\nguid = {guid}\nat = {list(at)}\n'


def patroller(smart, *rows, nodes=((15, 10), (15, 15)), sql="", **columns):
    """Start with an ogre at 10,10 whose spawn walks path 5."""
    own = spawn("creature", 7, 1, (10, 10), **{"movementtype": 2} | columns)
    own += path("waypoint_data", 5, *nodes) + insert("creature_addon", {"guid": 7, "path_id": 5})
    toml = placed(OGRE, 7, 1, (10, 10)) + AURAS
    return smart(after(0, "set_active 0"), *rows, sql=own + sql, toml=toml)


def unit(run, key=OGRE):
    return unit_of(run.world, run.world.actors[key])


def exact(run, key=OGRE):
    """Return where a creature is now, in fields. Between its updates it may be a yard behind."""
    unit(run, key).motion.catch_up()
    return pytest.approx(run.world.actors[key].exact, abs=0.03)


def degrees(run, key=OGRE):
    return round(math.degrees(unit(run, key).orientation)) % 360


def speed(run, key=OGRE):
    return unit(run, key).motion.yards_per_s


def times(run, kind, **fields):
    return [each.ms for each in run.all(kind, **fields)]


def texts(run, key=None):
    return [text for _, text in run.said(key)]


def evades(run, key=OGRE):
    return [(each.ms, each.cause) for each in run.all("evaded", actor=key)]


def victims(run, key=OGRE):
    return [(each.ms, each.target) for each in run.all("targeted", actor=key)]


def shown(run, kind):
    return [each for each in run.all("cosmetic") if each.kind == kind]


def emotes(run, key=None):
    """Return (ms, number) for each `emote` action, with which any script can signal."""
    return [(each.ms, each.value) for each in shown(run, "emote") if key in (None, each.actor)]
