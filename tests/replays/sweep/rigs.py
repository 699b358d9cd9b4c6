"""A quick duel, and plugins with faults planted in them."""

import json
import textwrap

from drypull_core.schema.source import Source
from drypull_replays.sweep.plan import Method, make_plan
from tests.arena import scenario_text
from tests.command import drypull

ROOM = """
#########
#...#...#
#.O.#...#
#.h.....#
#...#.p.#
#########
"""
# Each swing lands for 40 to 60 of 100 health, so either side may win, in two or three swings.
FIGHTER = "max_health = 100\nattack_damage = [40, 60]\nswing_ms = 500\naggro_yards = 10\n"
CAST = {
    "h": ("hero", f'{FIGHTER}team = "party"\nai = "damage"'),
    "O": ("ogre", f'{FIGHTER}spells = ["shove"]'),
    "p": ("page", 'template = "dummy"\nnpc = true\nteam = "neutral"'),
}
PLUGIN_HEAD = """\
import os, pathlib
from drypull_core.feed.events import combat, movement, talk
from drypull_core.engine.plugin import Plugin, gm_command, on, spell_effect
from drypull_core.rules.basics import display, values
from drypull_core.rules.movement import push, walking
from drypull_core.space.geometry import nearest_direction

class Planted(Plugin):
    name = "planted"
"""
PUSH_THROUGH_WALL = """
@spell_effect("shove")
def shove(self, caster, target):
    start, way = target.at, nearest_direction(caster.at, target.at)
    end, stopped_by = push.slide(target.place.grid, start, way, 3)
    beyond = start[0] - 3, start[1]
    if way == (-1, 0) and target.place.grid.walkable(beyond):
        end, stopped_by = beyond, None
    target.place.shift(target, end)
    walking.halt(target)
    self.world.emit(movement.Pushed(target.key, caster.key, start, end, stopped_by))
"""


def duel(folder, plugin=None, toml="", shove="damage = 1"):
    """Write the duel, with a plugin of this body if given. Return the arguments that name it."""
    path, args = folder / "duel.toml", []
    head = 'title = "Duel"\nwin_when_dead = ["ogre"]\n'
    if plugin is not None:
        body = textwrap.indent(textwrap.dedent(plugin), "    ")
        (folder / "planted.py").write_text(PLUGIN_HEAD + body, encoding="utf-8")
        head += 'plugins = ["planted"]\n'
        args = ["--plugin", folder / "planted.py"]
    room = scenario_text(ROOM, CAST, include=(), yards=1, player="hero")
    path.write_text(f"{head}{room}[spells.shove]\n{shove}\n{toml}", encoding="utf-8")
    return [path, *args]


def plan_of(args, method=None, addons=()):
    source = Source(str(args[0]), addons=tuple(map(str, addons)))
    return make_plan(source, method or Method(), (), args[2:])


def swept(*args, status=0):
    """Return the JSON of a sweep, which runs in this process unless the arguments say otherwise."""
    where = () if {"--jobs", "--cluster"} & set(args) else ("--jobs", 1)
    result = drypull("sweep", *args, *where, "--json")
    assert result.status == status, result.err
    return json.loads(result.out)


def dies(folder, once, always=None):
    """Return a plugin that ends its process: the first time it meets one seed, and on another."""
    return f"""
    def start(self):
        marker = pathlib.Path({str(folder / "died")!r})
        if self.world.seed == {once} and not marker.exists():
            marker.touch()
            os._exit(9)
        if self.world.seed == {always}:
            os._exit(9)
    """
