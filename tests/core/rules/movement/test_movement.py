import pytest


def test_the_first_step_is_at_once_and_each_takes_whole_ticks(arena):
    # 2 yd at 7 yd a second is 286 ms, and 403 ms on the diagonal.
    run = arena("a... ....", yards=2).play("as a move 3 1", "wait 2s")
    assert [(e.ms, e.to) for e in run.all("moved")] == [(0, (1, 1)), (450, (2, 1)), (750, (3, 1))]


def test_commanding_faster_does_not_walk_faster(arena):
    run = arena("a....", yards=2).play("as a move 1 0", "as a move 2 0", "as a move 3 0", "wait 1s")
    assert [each.ms for each in run.all("moved")] == [0, 300, 600]


def test_stop_ends_a_walk(arena):
    assert arena("a....").play("as a move 4 0", "as a stop", "wait 2s").actor("a").at == (1, 0)


@pytest.mark.parametrize(
    ("staging", "to", "reason"),
    [
        ("mark", "2 0", "blocked"),
        ("mark", "-1 0", "blocked"),
        ("mark", "3 0", "no_path"),
        ("gm kill a", "1 0", "dead"),
        ("gm aura a stun", "1 0", "stunned"),
        ("gm aura a freeze", "1 0", "frozen"),
        ("gm set a speed_yards=0", "1 0", "immobile"),
    ],
)
def test_a_walk_that_cannot_be_made_is_refused_with_its_reason(arena, staging, to, reason):
    run = arena("a.~.").play(staging, f"as a move {to}", "wait 1s")
    assert (run.one("refused").reason, run.all("moved")) == (reason, [])
