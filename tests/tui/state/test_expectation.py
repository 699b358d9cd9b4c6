import pytest

from drypull_core.feed.codec import as_dict
from drypull_tui.state.expectation import expect_line
from tests.arena import builtin


def test_a_hit_becomes_a_line_about_what_matters(arena):
    run = arena("Ha", "[spells.poke]\ndamage = 7").play("as hamhock cast poke a")
    line = expect_line(run.one("damage"), run.scenario.catalog)
    assert line == "expect damage source=hamhock target=a spell=poke amount=7"


@pytest.mark.parametrize(
    ("scenario", "lines"),
    [
        ("stockade", ["release tank", "move 14 5", "wait 20s", "move 0 0", "gm kill hamhock"]),
        ("raid", ["wait 8s"]),
        ("waygate", ["say .waygate", 'say a "quoted" # word', "wait 1s"]),
        ("casts", ["cast mind_flay dummy_1", "wait 4s", "gm config rules.gcd_ms=1000"]),
    ],
)
def test_the_line_for_any_event_holds(scenario, lines):
    run = builtin(scenario).play(*lines)
    shapes = {(e.type, *(not value for value in as_dict(e).values())): e for e in run.events}
    run.play(*(expect_line(event, run.scenario.catalog) for event in shapes.values()))
    assert run.runner.checks_run == len(shapes)
