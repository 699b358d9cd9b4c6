"""Slips that would let a check pass for nothing, or be read as something else."""

import pytest

import drypull
from drypull_core.script.file import parse_script
from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from tests.arena import builtin

PARSER = builtin("stockade").runner.parser


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("expect no refused command=mvoe", "did you mean 'move'"),
        ('expect no refused command="gm plcae"', "did you mean 'gm place'"),
        ("expect no said text~'hi'", "double quotes"),
        ('expect no said text~hi"', "double quotes"),
        ("expect no changed value='hi'", "double quotes"),
        ("expect no why subject=Preist", "did you mean 'priest'"),
        ("expect no why subject~preist", "did you mean 'priest'"),
        ("expect no why about=chain subject~preist", "did you mean 'priest'"),
        ("expect no why about=option subject=preist", "quote it"),
        ("expect no damage target=tank target=priest", "given twice"),
        ("expect no damage amount=1.350", "whole number"),
        ("expect no moved to=[1.5,2]", "whole number"),
        ("expect not damage", "`expect no EVENT"),
        ("expect thorns.pricked", 'plugins = ["thorns"]'),
        ("wait 1 5s", "write it as `wait 2s`"),
        ("mark damage", "stands alone"),
        ("as hamhock wait 1s", "takes no `as`"),
        ("gm set hamhock ai_rows.typo.first_ms=5", "choose from 0, 1, 2, 3"),
        ("gm set tank speed_yards=1e99999999999999999999", "speed_yards"),
    ],
)
def test_a_slip_is_bad_input(line, cause):
    with pytest.raises(BadInput) as caught:
        PARSER.parse(line)
    assert cause in caught.value.cause


def test_a_subject_and_a_command_match_in_any_letter_case(arena):
    run = arena("Ha" + "." * 12 + "b", player="a")
    run.play("as hamhock cast chain_lightning a", "wait 2s", "expect why subject=B")
    run.play('expect no why about=option subject="any text"', "expect no why subject~ham")
    run.play("gm despawn b", "gm kill b", 'expect refused command="GM KILL"')
    run.play("as b go to a", "expect refused command=go")


def test_a_destination_or_a_continent_is_a_subject_too():
    builtin("waygate").play("expect no why subject=Ironforge", "expect no why subject=Kalimdor")


def test_each_wait_takes_the_next_match_that_another_has_not(arena):
    run = arena("Ha", player="a").play("as hamhock attack a", "wait 4s")
    run.play("wait for damage ms=2s", "wait for damage", "wait for damage")
    assert run.world.ms == 4000
    assert run.play("wait for damage").world.ms == 6000


def test_waits_that_add_up_past_the_limit_are_refused_before_any_runs():
    with pytest.raises(BadInput, match=r"x:25: .*24 game hours"):
        PARSER.parse_all(enumerate(["wait 1h"] * 30, 1), "x")


def test_reading_stops_after_enough_errors():
    lines = iter(enumerate(["attack nobody"] * 1000, 1))
    with pytest.raises(BadInput, match=f"at least {limits.ERRORS - 20} more"):
        PARSER.parse_all(lines, "x")
    assert next(lines)[0] == limits.ERRORS + 1


def test_a_repeated_line_keeps_its_own_number():
    assert [line.number for line in PARSER.parse_all(enumerate(["stop"] * 3, 1))] == [1, 2, 3]


@pytest.mark.parametrize("line", ["with pack:epok", "set rules.gcd_ms = 5"])
def test_a_slip_in_the_head_has_its_line(tmp_path, line):
    with pytest.raises(BadInput, match=r"x\.play:2: "):
        parse_script(f"seed 1\n{line}\n", "x.play", tmp_path)


def test_python_finds_events_as_a_script_does():
    run = drypull.start("stockade").play("""
        gm place tank 16 5
        gm place mage 15 5
        control mage
        control hamhock
        as hamhock cast chain_lightning tank
        wait 2s
    """)
    assert run.one("chain_hop", factor=0.6).hop == 1
    for kind, slip in [("cast_went", {"hits": ["mgae"]}), ("pushed", {"stopped_by": "wal"})]:
        with pytest.raises(BadInput, match="did you mean"):
            run.all(kind, **slip)
    with pytest.raises(BadInput, match="a seed is"):
        drypull.start("stockade", seed=-1)
