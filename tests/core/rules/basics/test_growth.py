"""Amounts that depend on the caster's level. The players are of level 25."""

import pytest

from tests import smart_arena
from tests.core.rules.yard import amounts

X = "[spells.x]\n"


def test_both_ends_of_a_roll_grow_with_the_casters_level(yard):
    toml = f"{X}damage = [1, 2]\ngrowth = {{ from_level = 20, per_level = 2 }}"
    assert set(amounts(yard("Ha", toml, *["as a cast x mob"] * 12))) == {("mob", 11), ("mob", 12)}


def test_an_aura_with_no_source_does_not_grow(yard):
    toml = "[auras.glow]\ndamage = 5\ngrowth = { from_level = 20, per_level = 2 }"
    assert amounts(yard("a", toml, "gm aura a glow", "wait 1s")) == [("a", 5)]


@pytest.mark.parametrize(("per_level", "dealt"), [(0, 40), (1, 20)])
def test_with_no_step_an_amount_grows_as_a_creatures_base_damage_does(tmp_path, per_level, dealt):
    sql = smart_arena.spawn("creature", 1, 1, (45, 40))
    sql += smart_arena.insert(
        "creature_classlevelstats", {"level": 10, "class": 1, "damage_base": 0.25}
    )
    whelp = {"entry": 5, "name": "Whelp", "minlevel": 10, "maxlevel": 10, "unit_class": 1}
    sql += smart_arena.insert("creature_template", whelp | {"faction": 35})
    sql += smart_arena.spawn("creature", 2, 5, (5, 5))
    toml = f"{X}damage = 10\ngrowth = {{ from_level = 10, per_level = {per_level} }}"
    run = smart_arena.start(tmp_path, sql=sql, toml=toml).play("as creature_1 cast x hero")
    assert run.one("damage", spell="x").amount == dealt
