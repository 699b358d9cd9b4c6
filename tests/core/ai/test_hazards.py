"""Party AI and the areas that its enemies leave on the ground."""

import pytest

POOL = """
[spells.pool]
target = "ground"
area = { radius_yards = 2 }
lasts = true
aura = "pool"
[auras.pool]
harmful = true
[spells.bolt]
cast_ms = 5000
"""
CAST = {
    "H": ("mob", 'team = "enemy"\nai = "none"\nmax_health = 9999'),
    "P": ("hero", 'template = "dummy"'),
    "F": ("fighter", 'template = "dummy"\nai = "damage"\nattack_damage = 1'),
}


@pytest.fixture
def field(arena):
    return lambda picture, *sets: arena(picture, POOL, cast=CAST, player="hero", sets=sets)


@pytest.mark.parametrize(("centre", "x"), [(5, 2), (3, 6)])
def test_it_leaves_by_the_shortest_way(field, centre, x):
    run = field("P...F....H").play(f"as mob cast pool {centre} 0", "wait 2s")
    assert [each.to[0] for each in run.all("moved")] == [(4 + x) // 2, x]


def test_it_leaves_on_the_side_of_its_target_when_both_are_as_near(field):
    run = field("P...F...H").play(
        "gm threat mob hero", "gm aura fighter freeze 500ms", "wait 300ms"
    )
    assert run.play("as mob cast pool 4 0", "wait 2s").actor("fighter").at == (7, 0)


@pytest.mark.parametrize(("caster", "sets"), [("hero", []), ("mob", ["auras.pool.harmful=false"])])
def test_it_stays_in_a_friends_area_and_in_a_harmless_one(field, caster, sets):
    run = field("P...F....H", *sets).play(f"as {caster} cast pool 4 0", "wait 2s")
    assert run.all("moved") == []


def test_it_does_not_follow_its_target_into_an_area(field):
    run = field("PF..........H", "spells.pool.area.radius_yards=6")
    run.play("as mob cast pool 12 0", "gm threat mob hero", "wait 3s")
    assert run.all("aura_applied", actor="fighter") == []


def test_it_stands_on_the_first_field_past_an_areas_edge(field):
    assert field("P...F....H").play("as mob cast pool 7 0", "wait 1s").all("moved") == []


def test_it_leaves_an_area_that_is_beside_its_row(field):
    run = field("P........H .......... .......... ....F..... ..........")
    assert run.play("as mob cast pool 4 4", "wait 1s").actor("fighter").at[1] == 2


def test_it_breaks_off_a_cast_to_leave(field):
    run = field("P...F....H").play("as fighter cast bolt mob", "as mob cast pool 4 0", "wait 1s")
    assert run.one("cast_failed").detail == "moved"


def test_it_gets_out_before_it_goes_for_its_target(field):
    run = field("P....F.........H", "spells.pool.area.radius_yards=4", "actors.fighter.ai=tank")
    run.play("gm threat mob hero", "as mob cast pool 6 0", "wait 700ms")
    assert [each.to[0] for each in run.all("moved")][:4] == [4, 3, 2, 1]


def test_it_does_not_make_for_a_field_behind_a_wall(field):
    run = field("P.#F......H").play("as mob cast pool 4 0", "wait 1s")
    assert run.actor("fighter").at == (7, 0)


@pytest.mark.parametrize(("radius", "leaves"), [(11, True), (12, False)])
@pytest.mark.parametrize("picture", ["FPH" + "." * 12, "." * 12 + "HPF"])
def test_it_looks_for_a_way_out_up_to_12_fields_off(field, picture, radius, leaves):
    run = field(picture, f"spells.pool.area.radius_yards={radius}")
    assert bool(run.play("as mob cast pool fighter", "wait 500ms").all("moved")) is leaves


@pytest.mark.parametrize(("picture", "line"), [("PFH", ""), ("PFH...", "gm aura fighter freeze")])
def test_it_fights_on_when_it_cannot_get_out(field, picture, line):
    run = field(picture).play(line, "as mob cast pool 1 0", "gm threat mob hero", "wait 500ms")
    assert run.one("swung").actor == "fighter"


def test_an_area_on_another_map_is_no_danger(arena):
    far = '[maps.far]\nrows = "....."\n[actors]\n' + "\n".join(
        f'{key}.map = "{place}"'
        for key, place in (("hero", "arena"), ("fighter", "arena"), ("mob", "far"))
    )
    run = arena("PFH..", POOL + far, cast=CAST, player="hero")
    assert run.play("as mob cast pool 1 0", "wait 1s").all("moved") == []


@pytest.mark.parametrize(
    ("sets", "centre", "sets_off"),
    [
        ([], 12, False),
        ([], 9, True),
        (["actors.fighter.ai=tank"], 12, True),
        (["actors.fighter.attack_damage=0"], 12, True),
        (["auras.pool.harmful=false"], 12, True),
    ],
)
def test_a_harmful_area_around_its_target_holds_back_only_one_who_swings_and_is_no_tank(
    field, sets, centre, sets_off
):
    run = field("PF..........H", *sets).play(f"as mob cast pool {centre} 0", "gm threat mob hero")
    assert bool(run.play("wait 500ms").all("moved")) is sets_off


def test_it_casts_at_a_target_in_an_area_from_the_edge_of_its_reach(field):
    run = field("PF....H", 'actors.fighter.spells=["bolt"]')
    run.play("as mob cast pool 6 0", "gm threat mob hero", "wait 500ms")
    assert run.one("cast_started", caster="fighter").target == "mob"


@pytest.mark.parametrize(("goal", "end"), [(8, 8), (7, 2)])
def test_it_walks_on_only_to_a_goal_outside_the_area(field, goal, end):
    run = field("P..F.....H", "actors.fighter.speed_yards=2", "rules.party.follow_yards=20")
    run.play("as mob cast pool 5 0", f"as fighter move {goal} 0", "wait 3s")
    assert run.actor("fighter").at == (end, 0)
