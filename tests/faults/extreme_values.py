"""Random content whose every number is at an end of its range, played, recorded and verified.

    python -m tests.faults.extreme_values [FIRST_SEED [COUNT]]

A scenario may be refused as bad input. One that loads must run, and its replay must verify.
"""

import random
import sys
import tempfile
from pathlib import Path

from msgspec import inspect

from drypull_core.schema.actors import AiRow, Template
from drypull_core.schema.rules import Rules
from drypull_core.schema.spells import Aura, Spell
from drypull_core.support import limits
from tests.command import drypull

DECIMALS = ("0", "0.000000000001", "1", "1.5", "1e12")
NAMES = {"auras": '"a"', "spells": '"s"', "templates": '"t"'}
SCRIPT = """\
gm threat boss hero
gm aura boss a
cast s boss
attack boss
as boss cast s hero
wait 1s
gm aura hero a 100ms
gm hit friend 1
cast s friend
move 0 0
as boss cast s 2 1
release hero
wait 2s
gm kill boss
wait 500ms
"""


def value(dice, kind):
    """Return TOML for an extreme value of a type, or None to leave its key out."""
    match kind:
        case inspect.Metadata(extra={"table": name}):
            return NAMES.get(name)
        case inspect.Metadata():
            return value(dice, kind.type)
        case inspect.UnionType():
            return value(dice, dice.choice(kind.types))
        case inspect.IntType():
            return str(dice.choice((kind.ge or 0, max(kind.ge or 1, 1), kind.le or limits.NUMBER)))
        case inspect.DecimalType():
            return dice.choice(DECIMALS)
        case inspect.BoolType():
            return dice.choice(("true", "false"))
        case inspect.LiteralType():
            return f'"{dice.choice(kind.values)}"'
        case inspect.TupleType():
            return f"[{', '.join(sorted((value(dice, t) for t in kind.item_types), key=float))}]"
        case inspect.VarTupleType():
            return f"[{value(dice, kind.item_type) or ''}]"
        case inspect.StructType():
            return table(dice, kind.cls)
    return None


def table(dice, spec, *fixed, without=()):
    share = dice.choice((0.1, 0.3, 0.6))
    chosen = {
        field.encode_name: value(dice, field.type)
        for field in inspect.type_info(spec).fields
        if field.name not in without and (field.required or dice.random() < share)
    }
    return "{" + ", ".join([*fixed, *(f"{k} = {v}" for k, v in chosen.items() if v)]) + "}"


def scenario(seed):
    dice = random.Random(seed)

    def actor(*fixed):
        row = table(dice, AiRow, 'aura = "a"', without=["aura"])
        return table(
            dice, Template, *fixed, f"ai_rows.r = {row}", without=["health", "mana", "team"]
        )

    def placed(x, team, ai):
        return actor(f"at = [{x}, 1]", f'team = "{team}"', f'ai = "{ai}"')

    return f"""\
player = "hero"
rules = {table(dice, Rules)}
maps.m = {{yards_per_field = {dice.choice(DECIMALS[1:])}, rows = "......\\n....#.\\n..s..."}}
auras.a = {table(dice, Aura)}
spells.s = {table(dice, Spell, without=[dice.choice(("area", "chain"))])}
templates.t = {actor()}
actors.hero = {placed(1, "party", "tank")}
actors.friend = {placed(0, "party", dice.choice(("healer", "damage")))}
actors.boss = {placed(2, "enemy", "creature")}
actors.add = {placed(5, "enemy", "creature")}
"""


def attempt(seed, folder):
    """Return whether the seed's scenario loaded. Raises when it then went wrong."""
    toml, script, replay = (folder / f"{seed}.{end}" for end in ("toml", "play", "replay"))
    toml.write_text(scenario(seed), encoding="utf-8")
    script.write_text(SCRIPT, encoding="utf-8")
    ran = drypull("run", toml, "--script", script, "--record", replay)
    if ran.status == 2 and not ran.out:
        return False
    assert ran.status == 0, ran.err
    verified = drypull("verify", replay)
    assert verified.status == 0, verified.out + verified.err
    return True


def main(first=0, count=500):
    loaded = failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            try:
                loaded += attempt(seed, Path(folder))
            except Exception as error:
                failed += 1
                print(f"seed {seed}: {error!r}"[:300], flush=True)
    print(f"{count} scenarios: {loaded} ran and verified, {failed} failed")
    return failed


if __name__ == "__main__":
    sys.exit(1 if main(*map(int, sys.argv[1:])) else 0)
