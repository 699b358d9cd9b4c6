"""`expect no` on a row that the SQL lacks draws a warning."""

import pytest

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.arena import Run
from tests.replays.making import CORPUS


@pytest.fixture(scope="module")
def scenarios():
    return {"boss": load(Source("lantern")), "mill": load(Source(str(CORPUS / "mill/mill.sql")))}


def warnings(scenario, check):
    run = Run(scenario).play("wait 100ms", f"expect no {check}")
    return [str(each) for each in run.runner.warnings()]


@pytest.mark.parametrize(
    ("name", "check", "cause"),
    [
        ("boss", "row_fired script=creature_90002", "no SmartAI row in this scenario has script="),
        ("boss", "row_fired script=creature_900002 row=999", "row=999"),
        ("boss", "row_fired actor=creature_900002 row=999", "row=999"),
        ("boss", "row_timer script=Creature_900002", "no SmartAI row"),
        ("boss", "why about=row subject=creature_900002:999", "no SmartAI row"),
        ("boss", "why about=row subject=creature_900002", "no SmartAI row"),
        ("mill", "option_chosen menu=1", "no gossip option in this scenario has menu=1"),
        ("mill", "option_chosen option=7", "no gossip option"),
    ],
)
def test_a_row_that_is_not_there_is_warned_of(scenarios, name, check, cause):
    (warning,) = warnings(scenarios[name], check)
    assert cause in warning


@pytest.mark.parametrize(
    ("name", "check"),
    [
        ("boss", "row_fired script=creature_900002 row=2"),
        ("boss", "row_fired script~creature_900002 row>5"),
        ("boss", "row_fired script=timed row=999"),
        ("boss", "why about=row reason=dropped"),
        ("boss", "why about=row subject=creature_900002:2 reason=chance"),
        ("boss", "why about=row subject=timed:999"),
        ("mill", "option_chosen"),
        ("mill", "option_chosen option=0"),
    ],
)
def test_one_that_is_there_or_may_be_made_is_not(scenarios, name, check):
    assert warnings(scenarios[name], check) == []
