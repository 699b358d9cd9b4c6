"""A small cast for the tests of the general rules, and ways to read what befell it.

`H` (mob) and `F` (friend) are enemies with no AI, 1000 health and a swing of 10. `W` (wolf) is the
same with the creature AI, and `O` (thing) is an object. `a`, `b` and `c` are players with 1000
health and no global cooldown. yard.toml has the rest, and an empty map `far`.
"""

from decimal import Decimal
from pathlib import Path

CONTENT = Path(__file__).with_suffix(".toml").as_posix()
_KEYS = {
    "H": ("mob", 'template = "mob"'),
    "F": ("friend", 'template = "mob"'),
    "W": ("wolf", 'template = "mob"\nai = "creature"'),
    "O": ("thing", 'team = "neutral"\nobject = true'),
    **{key: (key, 'template = "dummy"') for key in "abc"},
}
CAST = {letter: (key, f'{keys}\nmap = "arena"') for letter, (key, keys) in _KEYS.items()}
EVADING = "gm set wolf attack_damage=0\ngm threat wolf a\ngm kill a"
"""Lines after which the wolf is evading, until it next thinks."""


def amounts(run, kind="damage"):
    return [(each.target, each.amount) for each in run.all(kind)]


def times(run, kind, **fields):
    return [each.ms for each in run.all(kind, **fields)]


def whys(run):
    return [(each.subject, each.reason) for each in run.all("why")]


def failures(run):
    return [(each.reason, each.detail) for each in run.all("cast_failed")]


def bearers(run, aura="glow"):
    return [key for key, each in run.view.actors.items() if aura in each.auras]


def fighters(run):
    return [key for key, each in run.view.actors.items() if each.in_combat]


def threat(run, holder):
    """Return an actor's threat list, which no event shows."""
    return {foe.key: amount for foe, amount in run.world.actors[holder].threat.items()}


def enlarge(run, **bulk_yards):
    """Give actors bigger bodies, as otherwise only SQL does."""
    for key, yards in bulk_yards.items():
        run.world.actors[key].bulk_yards = Decimal(yards)
    return run
