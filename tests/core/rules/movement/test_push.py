import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.space.geometry import DIRECTIONS, nearest_direction
from tests.core.selupan_arena import field, start

FALL = "as selupan cast selupan_fall"
ICE_STRIKE = "as selupan cast ice_strike knight"
FULLY_PUSHED = (4, 6, 7, 12, 13, 16, 17)
LIMITED = (0, 2, 3, 8, 10, 11, 20, 22, 23, 24, 25)


@pytest.mark.parametrize(
    ("line", "wall", "at", "class_id", "end", "stopped_by"),
    [
        (FALL, (0, 0), (102, 100), 4, (106, 100), None),
        (FALL, (104, 100), (102, 100), 4, (103, 100), "wall"),
        (FALL, (0, 0), (98, 102), 24, (96, 104), "class_limit"),
        (FALL, (0, 0), (103, 101), 12, (107, 101), None),
        (ICE_STRIKE, (0, 0), (105, 102), 16, (115, 102), None),
        (ICE_STRIKE, (0, 0), (107, 103), 16, (117, 113), None),
    ],
)
def test_the_push_table(arena, line, wall, at, class_id, end, stopped_by):
    picture = field(120, S=(100, 100), k=at, wall=wall)
    run = start(arena, picture, class_id=class_id).play(line)
    pushed = run.one("pushed", actor="knight", source="selupan")
    assert (pushed.start, pushed.end, pushed.stopped_by) == (at, end, stopped_by)
    assert run.actor("knight").at == end


def test_only_the_listed_classes_go_the_full_distance(arena):
    run = start(arena, "Sk" + "." * 12)
    for class_id in (*FULLY_PUSHED, *LIMITED, 1, 5, 99):
        run.play(f"gm set knight class={class_id}", "gm place knight 1 0", ICE_STRIKE)
        assert run.actor("knight").at == (11 if class_id in FULLY_PUSHED else 3, 0), class_id


@pytest.mark.parametrize(
    ("picture", "class_id", "end", "reason"),
    [
        ("S.k.#...", 4, 3, "wall"),
        ("S.k.~...", 4, 3, "wall"),
        ("S.k#....", 4, 2, "wall"),
        ("S.k..s..", 4, 4, "safezone"),
        ("S.k..", 4, 4, "edge"),
        ("..k.S", 4, 0, "edge"),
        ("S.k.....", 0, 4, "class_limit"),
        ("S.k.#...", 0, 3, "wall"),
    ],
)
def test_a_push_that_is_cut_short_says_why(arena, picture, class_id, end, reason):
    run = start(arena, picture, class_id=class_id).play(FALL)
    assert (run.one("pushed").end, run.one("pushed").stopped_by) == ((end, 0), reason)
    assert run.one("why", about="push", subject="knight").reason == reason


def test_a_push_that_ends_just_before_a_wall_was_not_stopped(arena):
    run = start(arena, "Sk....#").play(FALL)
    assert (run.one("pushed").end, run.one("pushed").stopped_by) == ((5, 0), None)
    assert not run.all("why", about="push")


def test_actors_and_corners_do_not_stop_a_push(arena):
    run = start(arena, "S..... .k#... .#.... ...... ....a. ......").play(FALL)
    assert run.one("pushed", actor="knight").end == (5, 5)


@pytest.mark.parametrize(("aura", "reason"), [("stun", "stunned"), ("freeze", "frozen")])
def test_the_stunned_and_frozen_are_hit_but_not_pushed(arena, aura, reason):
    run = start(arena, "S.k.....").play(f"gm aura knight {aura} 5s", FALL)
    assert run.one("damage", target="knight").amount == 2500
    assert not run.all("pushed")
    assert run.one("why", about="push", subject="knight").reason == reason
    assert run.play("wait 5s", FALL).one("pushed").end == (6, 0)


def test_a_player_whom_the_hit_kills_is_not_pushed(arena):
    run = start(arena, "S.k.....").play("gm set knight health=1", FALL)
    assert not run.all("pushed")
    assert run.one("why", about="push").reason == "dead"


def test_a_miss_still_pushes(arena):
    run = start(arena, "S.k.....").play("gm set knight miss_pct=100", FALL)
    assert run.one("cast_went").misses == ("knight",)
    assert not run.all("damage")
    assert run.one("pushed").end == (6, 0)


def test_a_push_cancels_the_walk(arena):
    run = start(arena, "S..k.....").play("as knight move 1 0", FALL, "wait 3s")
    assert run.one("moved").to == (2, 0)
    assert run.actor("knight").at == (6, 0)


def test_a_push_that_moves_nobody_leaves_the_walk_alone(arena):
    run = start(arena, "S..# ..k. ....").play("as knight move 2 0", "as knight move 0 2", FALL)
    assert run.one("pushed").end == run.one("pushed").start == (2, 0)
    assert run.play("wait 2s").actor("knight").at == (0, 2)


@pytest.mark.parametrize(("picture", "cancelled"), [("S.k.#", True), ("S.k#.", False)])
def test_only_a_push_that_moves_someone_cancels_their_cast(arena, picture, cancelled):
    run = start(arena, picture).play("as knight cast energy_ball selupan", FALL, "wait 3s")
    assert bool(run.all("cast_failed", caster="knight", reason="interrupted")) == cancelled
    assert bool(run.all("cast_went", caster="knight")) != cancelled


def test_on_the_sources_own_field_the_direction_is_drawn(arena):
    run = start(arena, field(9, S=(4, 4), k=(0, 0)))
    run.play(*["gm place knight 4 4", FALL] * 80)
    ends = {each.end for each in run.all("pushed")}
    assert ends == {(4 + 4 * dx, 4 + 4 * dy) for dx, dy in DIRECTIONS}


def test_any_spell_may_push(arena):
    shove = "[spells.shove]\npush = { distance_fields = 3 }"
    run = arena("a.H.....", shove).play("as a cast shove hamhock")
    assert (run.one("pushed", actor="hamhock").end, run.one("pushed").stopped_by) == ((5, 0), None)


def test_the_direction_is_the_nearest_of_eight():
    for dx in range(-30, 31):
        for dy in range(-30, 31):
            if dx or dy:
                best = max(DIRECTIONS, key=lambda d: (d[0] * dx + d[1] * dy) / math.hypot(*d))
                assert nearest_direction((0, 0), (dx, dy)) == best


SIDE = 13
POINTS = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))


@given(
    st.lists(POINTS, min_size=2, max_size=2, unique=True),
    st.dictionaries(POINTS, st.sampled_from("#~s"), min_size=5, max_size=30),
    st.sampled_from((4, 8)),
    st.integers(0, 12),
)
def test_a_push_crosses_nothing_blocked_and_keeps_its_limit(arena, actors, blocked, class_id, most):
    cells = blocked | dict(zip(actors, "Sk", strict=True))
    picture = "\n".join("".join(cells.get((x, y), ".") for x in range(SIDE)) for y in range(SIDE))
    sets = [f"raklion.ice_strike_push_distance={most}"]
    run = start(arena, picture, class_id=class_id, sets=sets).play(ICE_STRIKE)

    pushed = run.one("pushed")
    (x, y), (dx, dy) = actors[1], nearest_direction(*actors)
    fields = max(abs(pushed.end[0] - x), abs(pushed.end[1] - y))
    line = [(x + dx * n, y + dy * n) for n in range(fields + 2)]
    limit = most if class_id == 4 else min(most, 2)

    def is_free(at):
        return min(at) >= 0 and max(at) < SIDE and cells.get(at, ".") in ".Sk"

    assert pushed.end == line[fields]
    assert fields <= limit
    assert all(map(is_free, line[:-1]))
    assert fields == limit or not is_free(line[-1])
    assert (pushed.stopped_by is not None) == (fields < most)
    reasons = [each.reason for each in run.all("why", about="push")]
    assert reasons == ([pushed.stopped_by] if fields < most else [])
