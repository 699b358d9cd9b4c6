from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.loading.loader import from_data, load
from drypull_core.schema.source import Source, builtin_packs, builtin_scenarios
from drypull_core.support import keys
from drypull_core.support.errors import BadInput

CELL = '''\
format = 1
title = "Café"
include = ["pack:stockade"]
player = "tank"

[maps.cell]
yards_per_field = 2
rows = """
######
#..#.#
######
"""

[actors.tank]
template = "dummy"
at = [1, 1]
'''


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write


def error_of(source):
    with pytest.raises(BadInput) as caught:
        load(source)
    return caught.value


@pytest.mark.parametrize("pack", builtin_packs())
def test_a_pack_places_nobody_of_the_party_and_has_the_dummy(pack):
    content = load(Source(pack)).content
    assert [key for key, each in content.actors.items() if each.team == "party"] == []
    dummy = content.templates["dummy"]
    assert (dummy.max_health, dummy.max_mana, dummy.ai, dummy.npc) == (
        100_000,
        100_000,
        "none",
        False,
    )


@pytest.mark.parametrize("name", builtin_scenarios())
def test_a_scenario_is_the_same_when_built_from_its_data(name):
    scenario = load(Source(name))
    assert from_data(scenario.data, scenario.source).content == scenario.content


def test_layers_apply_includes_then_the_file_then_with_then_set(write):
    write("parts/a.toml", "[rules]\ngcd_ms = 1\nthink_ms = 100\nregen_ms = 100\ncorpse_ms = 1")
    main = write("main.toml", 'include = ["parts/a.toml"]\n[rules]\nthink_ms = 200\nregen_ms = 200')
    layer = write("layer.toml", "[rules]\nregen_ms = 300\ncorpse_ms = 3")
    rules = load(Source(main, (layer,), ("rules.corpse_ms=4",))).content.rules
    assert (rules.gcd_ms, rules.think_ms, rules.regen_ms, rules.corpse_ms) == (1, 200, 300, 4)


def test_a_file_applies_once_at_its_first_mention(write):
    write("other.toml", 'include = ["pack:stockade", "main.toml"]')
    main = write("main.toml", 'include = ["pack:epoch", "other.toml"]')
    assert load(Source(main)).content.spells["chain_lightning"].chain.factor == Decimal("0.7")


def test_tables_merge_arrays_replace_and_remove_deletes(write):
    text = 'include = ["stockade"]\nremove = ["actors.guard_1"]\n'
    text += '[templates.priest]\nspells = ["taunt"]'
    actors = load(Source(write("main.toml", text))).content.actors
    assert "guard_1" not in actors
    assert (actors["priest"].spells, actors["priest"].ai) == (("taunt",), "healer")


@pytest.mark.parametrize(
    ("template", "own", "expected"),
    [
        ("health = 500", "", (None, 500)),
        ("health = 500", "health = 20", (20, 500)),
        ("max_health = 500", "health = 900", (900, 900)),
        ("max_health = 500\nhealth = 400", "max_health = 50", (50, 50)),
    ],
)
def test_health_stays_within_its_pool(write, template, own, expected):
    text = CELL.replace('"dummy"', '"t"') + f"{own}\n[templates.t]\n{template}"
    tank = load(Source(write("main.toml", text))).content.actors["tank"]
    assert (tank.health, tank.max_health) == expected


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("at = [1, 1]", "at = [3, 1]", 16, "3,1 is blocked; the nearest free field is [2, 1]"),
        ("at = [1, 1]", "at = [9, 1]", 16, "outside the 6 × 3 map"),
        ("at = [1, 1]", "", 14, "the key 'at' is missing"),
        ("at = [1, 1]", "at = [1, 1]\nhelth = 3", 17, "did you mean 'health'"),
        ("at = [1, 1]", 'at = [1, 1]\nlevel = "3"', 17, "expected a whole number, got '3'"),
        ("at = [1, 1]", "at = [1, 1]\nattack_damage = [9, 3]", 17, "the least comes first"),
        ("at = [1, 1]", "at = [1, 1]\nattack_damage = -1", 17, "negative"),
        ("at = [1, 1]", "at = [1, 1]\naggro_yards = nan", 17, "not a number"),
        ("at = [1, 1]", "at = [1, 1]\nresist_pct = { natur = 3 }", 17, "did you mean 'nature'"),
        ("at = [1, 1]", 'at = [1, 1]\nspells = ["tuant"]', 17, "did you mean 'taunt'"),
        ("at = [1, 1]", 'at = [1, 1]\nai_rows.x.then = "x"', 17, "without end"),
        ('"dummy"', '"dumy"', 15, "did you mean 'dummy'"),
        ('player = "tank"', 'player = "tnak"', 4, "did you mean 'tank'"),
        ("pack:stockade", "pack:stokade", 3, "did you mean 'pack:stockade'"),
        ("pack:stockade", "gone.toml", 3, "cannot include 'gone.toml': no such file"),
        ("#..#.#", "#..X.#", 10, "'X' at 3,1"),
        ("#..#.#", "#..#", 10, "row 1 has 4 fields"),
        ("yards_per_field = 2", "yards_per_field = 0", 7, "more than 0"),
        ("yards_per_field = 2", "yards_per_field 2", 7, "not valid TOML"),
        ("format = 1", "format = 2", 1, "reads formats up to 1"),
        ("format = 1", 'remove = ["spells.tuant"]', 1, "did you mean 'taunt'"),
        ("format = 1", 'plugins = ["nope"]', 1, "unknown plugin 'nope'"),
    ],
)
def test_a_fault_has_its_file_line_and_cause(write, old, new, line, cause):
    path = write("main.toml", CELL.replace(old, new))
    error = error_of(Source(path))
    assert (error.file, error.line) == (path, line)
    assert cause in error.cause


def test_all_faults_come_at_once_each_in_its_own_file(write):
    part = write("part.toml", "\n[spells.zap]\ndamge = 1")
    main = write("main.toml", 'include = ["part.toml"]\ntitel = ""\n[spells.zap]\nmana = -1')
    errors = error_of(Source(main)).errors
    assert [(each.file, each.line) for each in errors] == [(main, 2), (main, 4), (part, 3)]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("spells.chain_lightnig.chain.factor=0.7", "did you mean 'chain_lightning'"),
        ("spells.chain_lightning.chain.factr=0.7", "did you mean 'factor'"),
        ("actors.hamhock.ai_rows.9.first_ms=1", "unknown key in actors.hamhock.ai_rows"),
        ("rules.gcd_ms", "dotted.key=value"),
    ],
)
def test_a_typo_in_set_never_passes_in_silence(setting, cause):
    error = error_of(Source("stockade", sets=(setting,)))
    assert cause in error.cause
    assert error.file.startswith("--set")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_as_windows_saves_it_reads_like_a_clean_one(write, tmp_path, encoding):
    (tmp_path / "saved.toml").write_bytes(CELL.replace("\n", "  \r\n").encode(encoding))
    saved = load(Source(str(tmp_path / "saved.toml")))
    assert saved.content == load(Source(write("clean.toml", CELL))).content


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'[maps.m]\nrows = "{"." * 1025}"', "over the limit of 1024 × 1024"),
        ("".join(f"[actors.a{n}]\n" for n in range(2001)), "over the limit of 2000"),
        ("#" * (16 * 2**20 + 1), "over the limit of 16 MiB"),
        ("a" + ".a" * 100 + " = 1", "nested past the limit"),
        ("a = " + "[" * 5000, "nested"),
    ],
    ids=["map", "actors", "file", "tables", "arrays"],
)
def test_a_limit_is_refused_by_name(write, text, cause):
    assert cause in error_of(Source(write("big.toml", text))).cause


def test_includes_nest_16_deep_and_no_deeper(write):
    paths = [write(f"{n}.toml", f'include = ["{n + 1}.toml"]' if n < 17 else "") for n in range(18)]
    assert len(load(Source(paths[1])).files) == 17
    assert "past the limit of 16" in error_of(Source(paths[0])).cause


STOCKADE = load(Source("stockade"))
JUNK = [-1, 0, 10**30, Decimal("1e400"), "", "x", True, [], [1], [[1]], ["x", 2], {}, {"x": {}}]


@given(st.data())
def test_any_wrong_value_at_any_key_is_bad_input_or_fine(data):
    path = keys.split_key(data.draw(st.sampled_from(sorted(keys.flattened(STOCKADE.data)))))
    path = path[: data.draw(st.integers(1, len(path)))]
    layer = keys.Setting("", "", path, data.draw(st.sampled_from(JUNK))).table()
    try:
        content = from_data(keys.merged(STOCKADE.data, layer), STOCKADE.source).content
    except BadInput as error:
        assert error.cause
    else:
        assert content.actors.keys() == STOCKADE.content.actors.keys()
