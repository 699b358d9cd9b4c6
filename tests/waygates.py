"""The built-in Waygate scenarios, loaded once for all the tests that start them."""

from functools import cache

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.arena import Run

HEADER = "id,name,zone,continent,map,x,y,faction"
TABLE = f"""{HEADER}
1,Stormwind,Stormwind City,Eastern Kingdoms,0,-8833,629,Alliance
2,Ironforge,Ironforge,Eastern Kingdoms,0,-4919,-940,Alliance
9,Shattrath City,Shattrath City,Outland,530,-1838,5302,Neutral
"""


@cache
def _scenario(name, sets):
    return load(Source(name, (), sets))


def start(*sets, name="waygate"):
    """Start `waygate` or `wardens` with some `--set` values."""
    return Run(_scenario(name, sets))


def with_table(folder, text=TABLE, *sets):
    """Start `waygate` on a table of the test's own, which is the file `stones.csv`."""
    (folder / "stones.csv").write_text(text, encoding="utf-8")
    layer = folder / "stones.toml"
    layer.write_text('[waygate]\ndestinations = "stones.csv"\n', encoding="utf-8")
    return Run(load(Source("waygate", (str(layer),), sets)))


def menu(run):
    return run.actor("hero").menu
