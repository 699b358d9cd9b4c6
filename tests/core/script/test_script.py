import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drypull_core.schema.source import Source
from drypull_core.script import history
from drypull_core.script.file import parse_script, read_script, write_script
from drypull_core.script.runner import lines_until, rerun
from drypull_core.support.errors import BadInput
from tests.arena import builtin

BOLT = ("as hamhock cast chain_lightning a", "wait 2s")


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("expect damage target=b amount=810", True),
        ("expect damage target=b amount=811", False),
        ("EXPECT Damage Target=B  # any letter case", True),
        ("expect damage amount>1349", True),
        ("expect damage amount>1350", False),
        ("expect damage amount<=486 ms=2s", True),
        ("expect no damage target=d", True),
        ("expect no damage target!=a", False),
        ("expect 3 damage", True),
        ("expect 2 damage", False),
        ("expect 4 damage", False),
        ("expect chain_hop factor=0.36", True),
        ("expect cast_went hits~c at=null", True),
        ("expect cast_went hits~d", False),
        ("expect cast_went hits=[a, b, c] misses=[]", True),
        ('expect why subject=d detail~"yd from B"', True),
        ("expect actor b health=99190 at=[3,0] map=arena alive=true", True),
        ("expect actor b at=[4,0]", False),
        ("expect actor dummy_1 alive=true", False),
    ],
)
def test_a_check_holds_or_fails(arena, line, holds):
    assert len(arena("H.abcd").attempt(*BOLT, line)) == (0 if holds else 1)


def test_a_failure_says_what_came_closest(arena):
    (failure,) = arena("H.abc").attempt(*BOLT, "expect damage target=b amount=945")
    assert (failure.number, failure.cause) == (3, "the closest, at 00:02.00, had amount=810")


def test_next_looks_after_the_previous_match(arena):
    run = arena("H.abc").play(*BOLT, "expect damage target=b", "expect next damage target=c")
    assert len(run.attempt("expect next damage target=a")) == 1


def test_mark_starts_a_new_window(arena):
    run = arena("H.abc").play(*BOLT, "mark", "expect no damage", *BOLT, "expect 3 damage")
    assert len(run.all("damage")) == 6


def test_a_wait_includes_its_last_tick_and_no_more(arena):
    run = arena("H.a").play(BOLT[0], "wait 1950ms", "expect no damage", "wait 1ms", "expect damage")
    assert run.world.ms == 2000


def test_wait_for_looks_from_the_last_command_and_uses_up_its_match(arena):
    run = arena("H.a").play("as hamhock attack a", "wait for damage")
    assert run.world.ms == 0
    assert run.play("wait for damage").world.ms == 2000
    assert run.play("wait 2s", "as a say hi", "wait for damage").world.ms == 6000


def test_a_wait_for_that_runs_out_ends_the_run(arena):
    run = arena("a")
    (failure,) = run.attempt("wait for died within 3s", "gm kill a")
    assert (failure.ms, run.actor("a").alive) == (3000, True)


def test_checks_see_events_that_were_packed_away(arena, monkeypatch):
    monkeypatch.setattr(history, "_BLOCK_EVENTS", 4)
    arena("H.abc").play(*BOLT * 5, "expect 5 chain_hop factor=0.36", "expect 15 damage")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("expect no damage target=preist", "unknown actor 'preist'; did you mean 'priest'?"),
        ("expect no damge", "did you mean 'damage'"),
        ("expect no damage targt=priest", "did you mean 'target'"),
        ("expect no damage spell=chain", "unknown spell"),
        ("expect no cast_went hits~preist", "did you mean 'priest'"),
        ("expect no cast_went hits=priest", "is a list"),
        ("expect no why reason=no_sigt", "did you mean 'no_sight'"),
        ("expect no why about=chian", "did you mean 'chain'"),
        ("expect no why about=chain subject=preist", "did you mean 'priest'"),
        ("expect no damage school=natur", "did you mean 'nature'"),
        ("expect no changed key=helth", "did you mean 'health'"),
        ("expect no teleported map=cel", "unknown map"),
        ("expect no pushed stopped_by=wal", "did you mean 'wall'"),
        ("expect no damage amount=many", "is a number"),
        ("expect no damage target=null", "never null"),
        ("expect no damage target>tank", "not a number"),
        ("expect damage amount = 3", "with no spaces"),
        ("expect actor tank helth=1", "did you mean 'health'"),
        ("cats strike", "did you mean 'cast'"),
        ("gm kil tank", "did you mean 'gm kill'"),
        ("as tank gm kill tank", "takes no `as`"),
        ("move 1", "`move X Y`"),
        ("wait 2", "is not a time"),
        ("wait 25h", "limit of 24 game hours"),
        ("seed 3", "belongs at the head"),
    ],
)
def test_a_typo_is_bad_input_with_its_file_and_line(line, cause):
    with pytest.raises(BadInput) as caught:
        STOCKADE.runner.parser.parse(line, "x.play", 7)
    assert str(caught.value).startswith("x.play:7: ")
    assert cause in caught.value.cause


STOCKADE = builtin("stockade")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("say it's [bold] here  # a comment", "it's [bold] here"),
        ('say "# and \\"quotes\\""', '# and "quotes"'),
        ("say “curly quotes”", "curly quotes"),
    ],
)
def test_said_text_stays_text(arena, line, text):
    assert arena("a", player="a").play(line).one("said").text == text


def test_a_recorded_command_that_names_something_removed_is_refused(arena):
    run = arena("a")
    run.events.clear()
    runner = rerun(run.scenario, 0, ["as gone move 1 1", "expect no died actor=gone"], 0, [run])
    assert (run.one("refused").command, run.one("refused").reason) == ("move", "unknown_name")
    assert len(runner.failures) == 1


def test_live_ticks_are_recorded_as_waits_that_reproduce_the_run():
    live = builtin("stockade", seed=3)
    live.runner.advance_to(350)
    live.play("move 16 5").runner.advance_to(9000)
    live.runner.settle()
    assert live.lines == [(0, "wait 350ms"), (350, "move 16 5"), (350, "wait 8.65s")]
    assert builtin("stockade", seed=3).play(*(text for _, text in live.lines)).events == live.events
    assert lines_until(live.lines, 5000, 9000) == ["wait 350ms", "move 16 5"]


def test_a_head_round_trips_and_its_paths_start_from_the_script(tmp_path):
    source = Source(
        "../my cell.toml", ("pack:epoch",), ('title="A # b"', "x=[1, 2]", "y=a b"), (), ("a.lua",)
    )
    script = parse_script(write_script(source, 9, ["wait 1s"]), "x.play", tmp_path / "tests")
    assert (script.source, script.seed) == (source.anchored(tmp_path / "tests"), 9)
    assert Path(script.source.scenario) == tmp_path / "my cell.toml"
    assert [text for _, text in script.lines] == ["wait 1s"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_windows_saves_it_reads_like_a_clean_one(tmp_path, encoding):
    text = "# é\r\nScenario ..\\cell.toml\r\n\r\n\tsay\xa0olé \r\n"
    (tmp_path / "x.play").write_bytes(text.encode(encoding))
    script = read_script(tmp_path / "x.play")
    assert Path(script.source.scenario) == tmp_path.parent / "cell.toml"
    assert list(script.lines) == [(4, "say\xa0olé")]


WORDS = """as gm expect no next actor wait for within mark cast move say set config aura hit spawn
place tank hamhock strike stun dummy damage why 1 -1 1s 99999999999999999999 ² [ ] " { = <<< # .
amount=1 hits~ at=[1 health=0 a.b=c rules=1 team=enemy amount>1e9999 ms<1:2 level={a=[} 0x10"""


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=6))
def test_any_line_is_parsed_or_bad_input(words):
    with contextlib.suppress(BadInput):
        line = STOCKADE.runner.parser.parse(" ".join(words))
        assert line is None or line.text == " ".join(words).strip()
