"""Distances and facings, on whole fields and for a server's creature that stands between them."""

import math

import pytest

from tests import smart_arena
from tests.core.rules.yard import failures

X = "[spells.x]\n"
FACES = 'target_needs.facing = "caster"'


@pytest.fixture
def ogre(tmp_path):
    """The hero is at 40,40. A spell's range gains 3 yards for the two bodies."""

    def start(at, keys, **columns):
        sql = smart_arena.spawn("creature", 1, 1, at, **columns)
        return smart_arena.start(tmp_path, sql=sql, toml=X + keys).play("cast x creature_1")

    return start


@pytest.mark.parametrize(
    ("picture", "reaches"),
    [
        (". . H . . . . a", True),
        (". . H . . . . . a", False),
        ("H.... ..... ..... ..... ....a", False),
    ],
)
def test_a_range_is_a_circle_with_its_edge(yard, picture, reaches):
    assert (failures(yard(picture, f"{X}range_yards = 5", "as mob cast x a")) == []) is reaches


@pytest.mark.parametrize(("x", "reaches"), [(50.49, True), (50.5, False)])
def test_between_fields_a_range_goes_by_the_true_distance_and_without_its_edge(ogre, x, reaches):
    assert bool(ogre((x, 40), "range_yards = 7.5").all("cast_went")) is reaches


@pytest.mark.parametrize(
    ("at", "towards_hero"),
    [((45, 40), math.pi / 2), ((35, 40), 3 * math.pi / 2), ((40, 45), 0), ((40, 35), math.pi)],
)
@pytest.mark.parametrize("turned", [False, True])
def test_a_servers_creature_looks_along_its_orientation_from_north_towards_west(
    ogre, at, towards_hero, turned
):
    run = ogre(at, FACES, orientation=(towards_hero + turned * math.pi) % math.tau)
    assert bool(failures(run)) is turned


def test_a_servers_creature_that_is_thrown_is_reached_where_it_lands(ogre):
    run = ogre((45, 40), "gcd = false\nrange_yards = 10\nknockback_yards = 10")
    assert failures(run.play("cast x creature_1"))[0][0] == "out_of_range"


@pytest.mark.parametrize(("y", "faces"), [(1, True), (0, False)])
def test_one_faces_exactly_the_half_that_is_ahead(yard, y, faces):
    # Everyone starts out facing down the map.
    picture = " ".join(["." * 120 + "H", "a" + "." * 120])
    run = yard(picture, f"{X}range_yards = 200\n{FACES}", f"gm place mob 120 {y}")
    assert (failures(run.play("as mob cast x a")) == []) is faces
