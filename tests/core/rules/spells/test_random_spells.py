"""Spells and auras with random keys, cast at random, break no invariant.

`DRYPULL_SPELL_SEEDS=2000 pytest` tries more of them.
"""

import os
import random

import pytest
from msgspec import inspect

from drypull_core.schema.spells import Aura, Spell
from drypull_core.script.runner import Runner
from drypull_replays.sweep.invariants import Invariants
from tests.faults.extreme_values import value as extreme

KEYS = {"auras": ["a0", "a1", "a2"], "spells": ["s0", "s1", "s2"], "templates": ["guard"]}
LEFT_OUT = {"effect", "aura_part", "amount_key", "lasts", "radiates_yards", "proc", "chain", "id"}
NAMES = ["hamhock", "tank", "mage", "guard"]
CAST = {
    "H": ("hamhock", 'template = "hamhock"\nai_rows.0.cast = "s0"\nai_rows.1.cast = "s1"'),
    "t": ("tank", 'template = "warrior"\nspells = ["s0", "s1", "s2"]'),
    "m": ("mage", 'template = "mage"'),
    "g": ("guard", 'template = "guard"'),
}


def value(dice, kind, name):
    """Return TOML for a value such as an author might write, or None to leave its key out."""
    match kind:
        case inspect.Metadata(extra={"table": named}):
            return f'"{dice.choice(KEYS[named])}"'
        case inspect.Metadata() | inspect.UnionType():
            inner = kind.type if isinstance(kind, inspect.Metadata) else kind.types[0]
            return value(dice, inner, name)
        case inspect.IntType(ge=None):
            return str(dice.choice((1, 20, 300)))
        case inspect.IntType():
            usual = dice.choice((50, 500, 2000) if name.endswith("_ms") else (-50, 1, 2, 60))
            return str(min(max(usual, kind.ge or 0), kind.le or abs(usual)))
        case inspect.DecimalType():
            return dice.choice(("0.5", "2", "9"))
        case inspect.VarTupleType(item_type=inspect.StrType()):
            return f'["{dice.choice(("stun", "magic", "physical", "area"))}"]'
        case inspect.VarTupleType():
            return f"[{value(dice, kind.item_type, name) or ''}]"
        case inspect.StructType():
            return table(dice, kind.cls, 0.3)
        case inspect.DictType():
            return f"{{ one = {table(dice, kind.value_type.cls, 0.08)} }}"
    return extreme(dice, kind)


def table(dice, spec, share, *fixed):
    fields = inspect.type_info(spec).fields
    taken = LEFT_OUT | {each.split()[0] for each in fixed}
    chosen = (f for f in fields if f.required or (f.name not in taken and dice.random() < share))
    written = ((each.name, value(dice, each.type, each.name)) for each in chosen)
    return "{" + ", ".join([*fixed, *(f"{key} = {text}" for key, text in written if text)]) + "}"


def content(dice):
    proc = 'proc = { dealing = ["swing", "harmful_spell"], taking = ["swing", "tick"] }'
    extras = [
        ("lasts = true", 'aura = "a0"', "area = { radius_yards = 3 }"),
        ("radiates_yards = 4", 'aura = "a1"'),
        ("channel_ms = 1500", "channel_holds_auras = true", 'aura = "a2"'),
        ('aura = "a0"',),
        ('aura = "a1"',),
    ]
    auras = (f"auras.{key} = {table(dice, Aura, 0.1, proc)}" for key in KEYS["auras"])
    spells = (
        f"spells.{k} = {table(dice, Spell, 0.08, *dice.choice(extras))}" for k in KEYS["spells"]
    )
    return "\n".join([*auras, *spells])


def line(dice):
    one, other, spell = dice.choice(NAMES), dice.choice(NAMES), dice.choice(KEYS["spells"])
    usual = [f"as {one} cast {spell} {other}"] * 6 + ["wait 400ms", "wait 1500ms"] * 3
    staged = [f"gm aura {one} a{dice.randrange(3)}", f"gm place {one} {dice.randrange(6)} 0"]
    return dice.choice([*usual, *staged * 2, f"gm {dice.choice(('kill', 'despawn'))} {one}"])


@pytest.mark.parametrize("seed", range(int(os.environ.get("DRYPULL_SPELL_SEEDS", "12"))))
def test_random_spells_break_no_invariant(arena, seed):
    dice = random.Random(seed)
    include = ("pack:stockade", "pack:worldserver")[: 1 + seed % 2]
    run = arena("H.t..m.. ...#.... g.......", content(dice), cast=CAST, include=include)
    invariants = Invariants()
    runner = Runner(run.scenario, seed, [invariants])
    runner.run_all(runner.parser.parse_all(enumerate([line(dice) for _ in range(40)], 1)))
    invariants.check(runner.world)
    assert runner.world.ms > 0
