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
