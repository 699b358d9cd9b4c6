"""Content at the ends of its ranges. tests/faults/ has the cases that are too slow for here."""

import decimal
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.feed.codec import as_json
from drypull_core.space.grid import Grid
from drypull_core.support import limits
from drypull_core.support.errors import unknown
from tests.command import drypull
from tests.faults import content_limits, extreme_values, fuzz_content


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text):
        (tmp_path / "s.toml").write_text(text, encoding="utf-8")
        result = drypull("check", "s.toml")
        return result.out + result.err

    return run


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "[rules]\nmelee_yards = 1e99999999999999999999",
            "s.toml:2: 1e99999999999999999999 is not",
        ),
        ("\nformat = " + "9" * 5000 + "\n\n#", "s.toml:2: a number is over the limit"),
        ("\na" + ".a" * 100_000 + " = 1", "s.toml:2: tables are nested past"),
        ("x = {a" + ".a" * 100_000, "s.toml:1: tables are nested past"),
        ('[maps.m]\nrows = """\n' + "s." * 512 + '\n"""', "No errors"),
        ("title = “Mine”", "holds a left double quotation mark"),
        ("format =\xa01", "holds a no-break space"),
        ('includes = ["x"]', "did you mean 'include'"),
        ('[rules]\nremove = ["x"]', "before any [table]"),
        ("spells.s.push = 3", "its keys are distance_fields, "),
        ("spells.s.chain.jump = 3", "did you mean 'jump_yards'"),
        ("templates.t.ai_rows.a.health_pct = 50", "a list like [least, most]"),
        ("actors.a.at = 1", "a list of 2 numbers"),
        ('maps.m.rows = "."\nmenus.m = {}\nactors.a = {at = [0, 0], menu = "m"}', "is an enemy"),
        ("[[actors]]\nat = [1, 1]", "in place of [[TABLE]]"),
        ("[templates.t.ai_rows.a]\nhealth_pct = [0, 30]", "s.toml:2: templates.t.ai_rows.a.health"),
        ('[templates.t.ai_rows.a]\nwhen = "aggro"\nfirst_ms = 5', 'no effect with when = "aggro"'),
        (content_limits.rows_on_everyone(600)["s.toml"], "over the limit of 2000000"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_check_names_the_cause(check, text, said):
    assert said in check(text)


def test_check_stops_after_enough_errors_and_says_so(check):
    lines = check("".join(f"[spells.s{n}]\ndamge = 1\n" for n in range(999))).splitlines()
    assert lines[-2].startswith(f"error: s.toml:{2 * limits.ERRORS}: spells.s199.damge")
    assert lines[-1] == "200 errors, and it stopped looking"


def test_errors_in_the_users_file_come_before_those_that_it_causes_in_a_built_in_one(check):
    lines = check('include = ["stockade"]\nmaps.m.rows = "."\nactors.a.at = [0, 0]').splitlines()
    assert lines[0].startswith("error: s.toml:3: actors.a: needs a `map`")
    assert '"pack:stockade" places nobody' in lines[1]


def test_only_the_rows_in_a_loop_are_blamed_for_it(check):
    said = check('[templates.t.ai_rows]\na.then = "b"\nb.then = "c"\nc.then = "b"\nd.then = "a"')
    assert [line.split(":")[2] for line in said.splitlines()[:-1]] == ["3", "4"]


@pytest.mark.parametrize("slip", ["spel_4321", "spell_4321x", "sepll_4321", "SPELL_4321"])
def test_the_nearest_of_thousands_of_names_is_found(slip):
    known = dict.fromkeys(f"spell_{n}" for n in range(5000))
    assert unknown("spell", slip, known).cause.endswith("did you mean 'spell_4321'?")


@given(
    st.lists(st.text("##.", min_size=6, max_size=6), min_size=1, max_size=6),
    st.tuples(st.integers(0, 5), st.integers(0, 5)),
    st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5))),
)
def test_the_nearest_free_field_is_the_least_of_them_all(rows, at, taken):
    x, y = at[0], min(at[1], len(rows) - 1)
    free = [(c, r) for r, row in enumerate(rows) for c in range(6) if row[c] == "."]
    free = [each for each in free if each not in taken]
    nearest = min(free, key=lambda each: (each[0] - x) ** 2 + (each[1] - y) ** 2, default=None)
    assert Grid("\n".join(rows)).nearest_free(at, taken) == nearest


def test_extreme_numbers_run_and_verify(tmp_path):
    # Some are rightly refused, and which ones changes with every key that the schema gains.
    loaded = filter(None, (extreme_values.attempt(seed, tmp_path) for seed in range(100)))
    assert len(list(itertools.islice(loaded, 9))) == 9


def test_wrong_values_and_mangled_lines_are_bad_input_and_nothing_worse():
    assert fuzz_content.main(0, 16) == 0


def test_factors_cannot_raise_an_amount_past_what_a_replay_holds(arena):
    huge = "weapon_factor = 1e12\nheal = 1000000000000\nchain.factor = 1e12"
    run = arena("Hab", f"[spells.doom]\n{huge}").play("as hamhock cast doom a")
    assert [each.amount for each in run.all("damage")] == [limits.NUMBER] * 2


def test_an_area_wider_than_any_map_has_a_reach_that_a_replay_holds(arena):
    run = arena("Ha", "spells.nova.area.radius_yards = 1e12").play("as hamhock cast nova a")
    assert run.one("area_hit").reach2 == 2 * 1024**2


def test_the_callers_decimal_context_changes_nothing(arena):
    def events():
        run = arena("Ha" + "." * 11 + "bc", sets=["spells.chain_lightning.chain.jump_yards=12.5"])
        run.play("as hamhock cast chain_lightning a", "wait 2.55s", "expect damage amount=486")
        return run.world.ms, list(map(as_json, run.events))

    usual = events()
    with decimal.localcontext(prec=1, rounding=decimal.ROUND_DOWN, traps=[decimal.Inexact]):
        assert events() == usual
