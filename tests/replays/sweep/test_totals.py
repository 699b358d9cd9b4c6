import csv
import io
import json
import shlex
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_replays.reader import Replay
from drypull_replays.sweep.result import Death, Fault, Result, Task, Who
from drypull_replays.sweep.tally import Tally, Totals
from tests.command import drypull
from tests.replays.sweep.rigs import duel, swept

HERO = Who("hero", "Hero", "party")


def totals_of(outcomes, durations_ms=None):
    totals = Totals()
    for seed, outcome in enumerate(outcomes):
        totals.add(Result(Task(seed, 0), outcome, durations_ms[seed] if durations_ms else 0))
    return totals


@pytest.mark.parametrize(
    ("wins", "runs", "low", "high"),
    # With no wins the upper end is z² / (n + z²); at a half the reach is z / (2 √(n + z²)).
    [(0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (50, 100, 0.4038, 0.5962)],
)
def test_the_interval_is_wilsons(wins, runs, low, high):
    totals = totals_of(["won"] * wins + ["lost"] * (runs - wins))
    assert totals.win_interval() == pytest.approx((low, high), abs=1e-4)


def test_percentiles_are_durations_that_some_run_had():
    totals = totals_of(["won"] * 5, [500, 100, 400, 200, 300])
    assert [totals.duration_ms(pct) for pct in (0, 20, 21, 50, 100)] == [100, 100, 200, 300, 500]


def test_a_tie_for_an_extreme_goes_to_the_lowest_seed():
    extremes = totals_of(["lost", "won", "won", "won"], [50, 300, 100, 100]).extremes
    assert {name: (each.seed, each.value) for name, each in extremes.items()} == {
        "fastest_loss": (0, 50),
        "fastest_win": (2, 100),
        "slowest_win": (1, 300),
    }


@given(st.permutations(range(12)))
def test_totals_do_not_depend_on_the_order_of_results(order):
    def tallied(seeds):
        tally = Tally(1)
        for seed in seeds:
            result = Result(Task(seed, 0), ("won", "lost")[seed % 2], seed % 3 * 50)
            result.deaths = [Death(HERO, "arena", (seed % 2, 0))] * (seed % 4)
            result.damage = Counter({("shove", HERO): seed % 5})
            result.faults = (Fault("check", "a line", f"in {seed}"),) * (seed % 2)
            tally.add(result)
        return vars(tally.variants[0]), tally.worst_first()

    assert tallied(order) == tallied(range(12))


def test_figures_follow_from_the_script(tmp_path):
    script = tmp_path / "fixed.play"
    lines = ["control ogre", "as ogre cast shove hero", "wait 1s", "gm hit hero 99", "wait 1s"]
    script.write_text("\n".join(lines), encoding="utf-8")
    (totals,) = swept(*duel(tmp_path), "--script", script, "--seeds", 3)["variants"]
    assert (totals["won"], totals["lost"], totals["duration_ms"]["median"]) == (0, 3, 1000)
    assert totals["runs_by_party_deaths"] == {"1": 3}
    assert totals["death_fields"] == [{"team": "party", "map": "arena", "at": [2, 3], "count": 3}]
    assert [(each["spell"], each["target"], each["amount"]) for each in totals["damage"]] == [
        (None, "hero", 3 * 99),
        ("shove", "hero", 3 * 1),
    ]


def test_every_seed_reproduces_under_the_printed_run_command(tmp_path):
    args = [*duel(tmp_path, "pass"), "--set", "actors.ogre.max_health=110", "--seeds", 8, "-j", 1]
    rows = list(csv.DictReader(io.StringIO(drypull("sweep", *args, "--csv").out)))
    assert {row["outcome"] for row in rows} == {"won", "lost"}
    (line,) = [each for each in drypull("sweep", *args).out.split("\n") if "drypull run" in each]
    for row in rows:
        out = drypull(*shlex.split(line)[1:-1], row["seed"], "--json").out
        events = [json.loads(each) for each in out.splitlines()]
        (ended,) = [each for each in events if each["type"] == "ended"]
        taken = [e["amount"] for e in events if e["type"] == "damage" and e["target"] == "hero"]
        assert (ended["outcome"], ended["ms"]) == (row["outcome"], int(row["duration_ms"]))
        assert sum(taken) == int(row["damage_taken"])


def test_each_named_seed_has_a_replay_that_the_printed_command_names(tmp_path):
    args = [*duel(tmp_path), "--seeds", 8]
    fastest = swept(*args)["variants"][0]["extremes"]["fastest_win"]
    out = drypull("sweep", *args, "-j", 1).out
    name = out.partition("Fastest win")[2].partition("drypull view ")[2].split()[0]
    replay = Replay(Path(fastest["replay"]))
    assert (replay.header.seed, replay.end_ms) == (fastest["seed"], fastest["value"])
    assert drypull("dump", name).out == drypull("dump", replay.path).out != ""
    assert drypull("verify", replay.path).status == 0


def test_a_fight_that_outlasts_the_limit_is_undecided_and_no_fault(tmp_path):
    found = swept(*duel(tmp_path), "--within", "200ms", "--seeds", 2)
    assert (found["variants"][0]["undecided"], found["faults"]) == (2, [])


def test_variants_are_every_combination_on_the_same_seeds(tmp_path):
    (tmp_path / "frail.toml").write_text("[actors.hero]\nmax_health = 1", encoding="utf-8")
    vary = ["--vary", f"with=,{tmp_path / 'frail.toml'}"]
    vary += [
        "--vary",
        "actors.ogre.attack_damage=[0,0],[1, 1]",
        "--set",
        "actors.ogre.max_health=200",
    ]
    variants = swept(*duel(tmp_path), *vary, "--seeds", 3)["variants"]
    assert [each["vary"][1][-6:] for each in variants] == ["=[0,0]", "[1, 1]"] * 2
    assert [each["won"] for each in variants] == [3, 3, 3, 0]


def test_a_failed_expectation_is_counted_and_saved(tmp_path):
    script = tmp_path / "always.play"
    script.write_text("release hero\nwait for ended\nexpect ended outcome=won", encoding="utf-8")
    found = swept(*duel(tmp_path), "--script", script, "--seeds", 12, status=1)
    (fault,) = found["faults"]
    assert fault["title"] == "always.play:3: expect ended outcome=won"
    assert fault["runs"] == found["variants"][0]["lost"] > 0
    assert drypull("run", "--script", fault["examples"][0]["script"]).status == 1


@pytest.mark.parametrize("statement", ["1 / 0", "raise SystemExit('gone')"])
def test_a_seed_that_raises_is_reported_with_its_replay_and_the_rest_go_on(tmp_path, statement):
    plugin = f"@on(combat.Damage)\ndef hit(self, _):\n    if self.world.seed == 2: {statement}"
    found = swept(*duel(tmp_path, plugin), "--seeds", 5, status=1)
    (fault,) = found["faults"]
    (example,) = fault["examples"]
    assert (fault["kind"], example["seed"]) == ("crash", 2)
    assert fault["title"].startswith("planted.py:12: ")
    assert (found["runs"], found["variants"][0]["runs"]) == (5, 4)
    assert "release hero" in drypull("dump", example["replay"], "--script").out


def test_a_plugin_that_fails_at_the_start_is_reported_too(tmp_path):
    found = swept(*duel(tmp_path, "def start(self): 1 / 0"), "--seeds", 2, status=1)
    assert [(each["kind"], each["runs"]) for each in found["faults"]] == [("crash", 2)]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--vary", "actors.ogre.max_helth=1,2"], "--vary actors.ogre.max_helth: "),
        (["--vary", "title"], "is not of the form dotted.key=a,b,c"),
        (["--vary", "title=a,,b"], "is not of the form"),
        (["--vary", "title=a", "--vary", "title=b"], "title is given twice"),
        (["--vary", "title=" + ",".join("a" * 27)], "over the limit of 26"),
        (["--json", "--csv"], "give one"),
        (["--no-staging"], "go with --explore"),
        (["--within", "soon"], "is not a time"),
        (["--seed", 2**63 - 1], "the last seed"),
        (["--addon", "missing.lua"], "no such file"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(tmp_path, args, words):
    result = drypull("sweep", *duel(tmp_path), *args)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


def test_a_folder_of_replays_is_not_overwritten_without_force(tmp_path):
    args = ["sweep", *duel(tmp_path), "--seeds", 1, "-j", 1, "--out", tmp_path / "out"]
    assert [drypull(*args, *more).status for more in ([], [], ["--force"])] == [0, 2, 0]


def test_the_figures_are_printed_even_when_nothing_can_be_saved(tmp_path):
    (tmp_path / "file").touch()
    result = drypull(
        "sweep", *duel(tmp_path), "-j", 1, "--seeds", 2, "--out", tmp_path / "file/out"
    )
    assert result.status == 2
    assert "2 runs." in result.out
