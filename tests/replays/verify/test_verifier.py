import shutil
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest

from tests.command import drypull
from tests.replays.making import BOLT, FACTOR, FIGHT, append, record, rewrite

PLUGIN = """
from decimal import Decimal
from typing import Any
from drypull.plugin import Event, Plugin, on

class Tally(Event, frozen=True, tag="tally.counted"):
    amount: int
    extra: Any
    log = "Counted {amount}"

class Counting(Plugin):
    name = "tally"
    events = (Tally,)

    @on("damage")
    def count(self, event):
        self.world.emit(Tally(event.amount // 1, (1, Decimal("0.5"))))
"""


def failure(*args, status=1):
    result = drypull("verify", *args)
    assert result.status == status, result
    return result.out + result.err


def test_a_changed_chain_factor_is_explained_down_to_the_damage(project):
    record("tests/bolt.replay", BOLT + "expect damage target=mage amount=810\n")
    append(project / "cell.toml", FACTOR)
    file = Path("tests/bolt.replay")
    assert failure("tests").split("\n")[:9] == [
        f"FAIL {file}",
        "  00:02.00 Hamhock's Chain Lightning jumps Tank → Mage (×0.7), was ×0.6",
        "           chain_hop: factor 0.6 -> 0.7",
        "  00:02.00 Hamhock's Chain Lightning hop 1 hits Mage for 945, was 810",
        "           damage: amount 810 -> 945, health 99190 -> 99055",
        "  Changed: spells.chain_lightning.chain.factor 0.6 -> 0.7",
        "  Fails: 00:02.00 `expect damage target=mage amount=810` failed: "
        "the closest, at 00:02.00, had amount=945",
        f"  See it: drypull view {file} --at 00:02.00",
        f"  Before and after: drypull diff {file} --side-by-side",
    ]


@pytest.mark.parametrize(
    ("layer", "told"),
    [
        ("[spells.chain_lightning.chain]\ntargets = 2", "Gone: Hamhock's Chain Lightning hop 2"),
        ("[spells.chain_lightning]\ncast_ms = 1500", "hits Tank for 1350, was at 00:02.00"),
        ("[actors.mage]\nresist_pct.nature = 25", "for 607 (203 mitigated), was 810"),
        ("[actors.mage]\nresist_pct.nature = 25", "Changed: actors.mage.resist_pct.nature"),
        (
            "[templates.dummy]\nmax_health = 900",
            "Changed: templates.dummy.max_health 100000 -> 900",
        ),
        ("[actors.mage]\nlevel = 7", ", with level 7, was 25"),
        ('remove = ["actors.rogue"]', "Changed: actors.rogue is removed"),
        ('[actors.imp]\ntemplate = "dummy"\nat = [1, 4]', "New: Imp appears at 1,4"),
        ("[rules.chain]\npool = 'hops'\n[spells.chain_lightning.chain]\njump_yards = 7", "10 -> 7"),
    ],
)
def test_each_kind_of_change_is_told_in_the_games_terms(project, layer, told):
    Path("layer.toml").write_text("", encoding="utf-8")
    record("a.replay", BOLT, "cell.toml", "--with", "layer.toml")
    Path("layer.toml").write_text(layer, encoding="utf-8")
    assert told in failure("a.replay")


def test_a_moved_wall_is_named_by_its_field(project):
    record("a.replay")
    cell = project / "cell.toml"
    text = cell.read_text(encoding="utf-8")
    cell.write_text(text.replace("#.....######...#", "#.....##.###...#"), encoding="utf-8")
    assert "Changed: maps.cell.rows at 8,3: '#' -> '.'" in failure("a.replay")


def later(event):
    return msgspec.structs.replace(event, ms=event.ms + 50)


@pytest.mark.parametrize("place", [0, 0.5, 1])
@pytest.mark.parametrize(
    "tamper",
    [lambda e: [later(e)], lambda e: [], lambda e: [e, e]],
    ids=["changed", "dropped", "doubled"],
)
def test_a_first_middle_or_last_event_that_differs_fails(project, place, tamper):
    def change(events):
        compared = [n for n, each in enumerate(events) if each.type != "why"]
        at = compared[int(place * (len(compared) - 1))]
        return [*events[:at], *tamper(events[at]), *events[at + 1 :]]

    rewrite(record("a.replay", "attack hamhock\nrelease tank\nwait 6s\n", "stockade"), change)
    assert "No content key has changed" in failure("a.replay")


def test_events_in_another_order_fail(project):
    rewrite(record("a.replay"), lambda events: [events[1], events[0], *events[2:]])
    assert "spawned: the same, but at another place in the order" in failure("a.replay")


def test_a_difference_is_found_after_many_equal_chunks(project, dense_key_frames):
    Path("layer.toml").write_text("", encoding="utf-8")
    record("a.replay", FIGHT + "gm spawn dummy 2 2\n", "stockade", "--with", "layer.toml")
    Path("layer.toml").write_text("[templates.dummy]\nlevel = 3", encoding="utf-8")
    told = failure("a.replay")
    assert "00:40.00 Dummy" in told
    assert "spawned: level 25 -> 3" in told


def test_why_events_and_what_a_later_release_adds_are_not_compared(project):
    def older(header):
        events = dict(header.catalog.events)
        del events["chain_hop"]
        fields = {k: v for k, v in events["damage"].fields.items() if k != "school"}
        events["damage"] = msgspec.structs.replace(events["damage"], fields=fields)
        catalog = msgspec.structs.replace(header.catalog, events=events)
        return msgspec.structs.replace(header, catalog=catalog)

    def fewer(events):
        kept = [each for each in events if each.type not in ("why", "chain_hop")]
        return [
            msgspec.structs.replace(e, school="fire") if e.type == "damage" else e for e in kept
        ]

    rewrite(record("a.replay"), fewer, older)
    assert drypull("verify", "a.replay").status == 0


def test_failures_are_grouped_by_cause_and_capped(project):
    record("tests/0.replay")
    for number in range(1, 14):
        shutil.copy("tests/0.replay", f"tests/{number}.replay")
    record("tests/quiet.replay", "wait 1s\n")
    append(project / "cell.toml", FACTOR)
    told = failure("tests")
    assert told.count("See it:") == 1
    assert "13 more with the same cause. Changed: spells.chain_lightning.chain.factor" in told
    assert "... and 5 more files" in told
    assert "1 passed, 14 failed" in told


def test_scripts_are_grouped_only_when_the_same_check_fails_alike(project):
    for name, target in (("a", "priest"), ("b", "priest"), ("c", "hamhock")):
        script = f"scenario cell.toml\n{BOLT}expect damage target={target}"
        Path(f"{name}.play").write_text(script, encoding="utf-8")
    told = failure(".")
    assert told.count("See it:") == 2
    assert "  b.play: line 4: 00:02.00 `expect damage target=priest` failed" in told


def test_an_addon_given_to_run_is_run_again_by_verify(project):
    pytest.importorskip("lupa")
    Path("mine.lua").write_text('DEFAULT_CHAT_FRAME:AddMessage("hi")', encoding="utf-8")
    record("a.replay", 'wait 1s\nexpect addon_chat text~"hi"', "cell.toml", "--addon", "mine.lua")
    assert drypull("verify", "a.replay").status == 0
    Path("mine.lua").write_text('\nerror("broken")', encoding="utf-8")
    assert "mine.lua:2" in failure("a.replay")


def test_several_jobs_give_the_same_report(project):
    record("tests/a.replay")
    record("tests/b.replay", "wait 1s\n")
    append(project / "cell.toml", FACTOR)
    assert (
        failure("tests", "--jobs", 2).split(" of play")[0] == failure("tests").split(" of play")[0]
    )


def test_a_folder_with_no_replays_is_not_a_pass(project):
    assert "no .replay or .play file" in failure(".", status=2)
    assert "missing: no such file" in failure("missing", status=2)


def test_a_bad_file_does_not_hide_the_others(project):
    record("tests/b.replay")
    Path("tests/a.replay").write_bytes(b"junk")
    assert "1 passed, 1 unusable" in failure("tests", status=2)


def test_a_folder_still_verifies_after_it_is_moved(project, tmp_path, monkeypatch):
    record("tests/deep/a.replay")
    Path("tests/a.play").write_text("scenario ../cell.toml\n" + BOLT, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    moved = project.rename(tmp_path / "a new name")
    assert "2 passed" in drypull("verify", moved).out


def test_a_deleted_scenario_is_an_error_that_names_the_ways_out(project):
    record("a.replay", BOLT, "cell.toml", "--set", "spells.chain_lightning.chain.factor=0.55")
    (project / "cell.toml").rename("moved.toml")
    assert "cell.toml, which is gone. Give --as-recorded" in failure("a.replay", status=2)
    assert drypull("verify", "a.replay", "--as-recorded").status == 0
    assert drypull("verify", "a.replay", "--scenario", "moved.toml").status == 0


def test_a_recorded_command_that_names_something_gone_is_refused(project):
    record("a.replay", "as priest move 9 4\nwait 1s\n")
    cell = project / "cell.toml"
    text = cell.read_text(encoding="utf-8")
    cell.write_text(text.replace("actors.priest", "actors.monk"), encoding="utf-8")
    assert "Changed: actors.priest is removed" in failure("a.replay")


@pytest.mark.parametrize(
    ("script", "status", "told"),
    [
        (f"scenario cell.toml\n{BOLT}expect damage target=priest", 1, "a.play:4: 00:02.00 `expect"),
        (
            "scenario cell.toml\nexpect no damage target=preist",
            2,
            "a.play:2: unknown actor 'preist'; did you mean 'priest'?",
        ),
        ("# hello\nscenario stokade\nwait 1s", 2, "a.play:2: unknown scenario 'stokade'; did you"),
        ("scenario gone.toml\nwait 1s", 2, "a.play:1: gone.toml: no such file"),
        ("scenario cell.toml\nseed 1\nwith pack:epok\nwait 1s", 2, "a.play:3: unknown pack"),
        ("scenario cell.toml\nset spells.tant.id=1\nwait 1s", 2, "a.play:2: --set spells.tant.id"),
        ("wait 1s", 2, "a.play:1: the script names no scenario"),
        ("scenario cell.toml\n", 2, "no lines to run"),
    ],
)
def test_a_script_fails_with_its_file_and_line(project, script, status, told):
    Path("a.play").write_text(script, encoding="utf-8")
    assert told in failure("a.play", status=status)


def test_a_plugins_replay_opens_without_it_and_verifies_with_it(project):
    Path("tally.py").write_text(PLUGIN, encoding="utf-8")
    append(project / "cell.toml", "[plugins.tally]\n")
    record("a.replay", BOLT, "cell.toml", "--plugin", "tally.py")
    assert "Counted 810" in drypull("dump", "a.replay").out
    assert "--plugin FILE.py" in failure("a.replay", status=2)
    rewrite(Path("a.replay"), lambda events: [each for each in events if each.type != "why"])
    assert drypull("verify", "a.replay", "--plugin", "tally.py").status == 0
    Path("tally.py").write_text(PLUGIN.replace("// 1", "// 2"), encoding="utf-8")
    told = failure("a.replay", "--plugin", "tally.py")
    assert "Counted 675, was 1350" in told
    assert "drypull accept a.replay --plugin tally.py" in told
    Path("tally.py").write_text(PLUGIN.replace("// 1", "// 0"), encoding="utf-8")
    assert "tally.py:17: ZeroDivisionError" in failure("a.replay", "--plugin", "tally.py")


def test_junit_holds_the_same_explanation_and_keeps_names_as_text(project):
    Path("names.toml").write_text(
        '[actors.mage]\nname = "<b>&[bold]\\u001b[31m\\uFFFF=魔😀]]>"', encoding="utf-8"
    )
    record("tests/a&b.replay", BOLT, "cell.toml", "--with", "names.toml")
    record("tests/quiet.replay", "wait 1s\n")
    Path("tests/z.replay").write_bytes(b"")
    append(project / "cell.toml", FACTOR)
    told = failure("tests", "--junit", "out/junit.xml", status=2)
    suite = ElementTree.parse("out/junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [case.get("name") for case in suite] == ["a&b.replay", "quiet.replay", "z.replay"]
    problem = suite.find("testcase/failure")
    assert problem.get("message").endswith(
        "hits <b>&[bold]\ufffd[31m\ufffd=魔😀]]> for 945, was 810. "
        "Changed: spells.chain_lightning.chain.factor 0.6 -> 0.7"
    )
    assert all(line in told.replace("\uffff", "\ufffd") for line in problem.text.split("\n"))
    assert "\x1b" not in told


@pytest.mark.parametrize(("field", "status"), [("detail", 0), ("reason", 1)])
def test_our_own_wording_is_not_compared_but_the_reason_is(project, field, status):
    path = record("a.replay", "as hamhock cast chain_lightning hamhock\nexpect cast_failed\n")

    def reword(events):
        failed = [each for each in events if each.type == "cast_failed"]
        return [msgspec.structs.replace(e, **{field: "dead"}) if e in failed else e for e in events]

    rewrite(path, reword)
    assert drypull("verify", path).status == status
