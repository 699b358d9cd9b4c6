"""Worked out from OpenMU's BasicMonsterIntelligence.cs, at b29338b."""

import pytest

LICH = """ai = "openmu"
attack_damage = 10
attack_rate = 1
swing_ms = 1000
attack_range_fields = 4
aggro_yards = 6
max_health = 1000"""
OPEN = " ".join(["L" + "." * 19, *["." * 20] * 18, "." * 19 + "a"])


@pytest.fixture
def lair(arena):
    def start(picture=OPEN, keys=""):
        return arena(picture, cast={"L": ("lich", f"{LICH}\n{keys}")}, include=("pack:openmu",))

    return start


def test_its_range_is_a_square_and_it_attacks_from_where_it_stands(lair):
    run = lair().play("gm place a 4 4", "wait 3500ms")
    assert [each.ms for each in run.all("damage")] == [1050, 2050, 3050]
    assert run.all("moved") == []


def test_it_attacks_across_a_wall(lair):
    assert lair("L.#.a").play("wait 2s").one("damage").target == "a"


@pytest.mark.parametrize(("x", "comes"), [(7, True), (8, False)])
def test_it_comes_for_someone_up_to_one_field_beyond_its_view(lair, x, comes):
    run = lair().play(f"gm place a {x} 0", "wait 6s")
    assert bool(run.all("damage")) == bool(run.all("moved")) == comes


def test_it_keeps_its_target_while_in_view_though_another_is_nearer(lair):
    run = lair("L...a.........b").play("wait 2s", "gm place b 1 0", "wait 2s")
    assert {each.target for each in run.all("damage")} == {"a"}
    assert run.play("gm place a 14 0", "wait 1s").actor("lich").target == "b"


def test_it_turns_on_whoever_hits_it_first(lair):
    run = lair("aLb").play("gm set b attack_damage=1 attack_rate=1", "as b attack lich")
    assert run.actor("lich").target == "b"


def test_it_leaves_alone_someone_in_a_safezone(lair):
    assert lair("L.s.a").play("gm place a 2 0", "wait 5s").all("targeted") == []


@pytest.mark.parametrize(("x", "strolls"), [(12, True), (13, False)])
def test_it_strolls_only_while_a_player_can_see_it(lair, x, strolls):
    run = lair(keys="wander_fields = 1").play(f"gm place a {x} {x}", "wait 1100ms")
    assert bool(run.all("moved")) == strolls


def test_it_does_not_heal_when_its_target_gets_away(lair):
    run = lair().play(
        "gm place a 1 0", "gm hit lich 300", "wait 2s", "gm place a 19 19", "wait 20s"
    )
    assert (run.actor("lich").health, run.actor("lich").target) == (700, None)


def test_the_creature_ai_obeys_an_attack_range_too(arena):
    archer = {"L": ("lich", "attack_damage = 1\nattack_range_fields = 8\naggro_yards = 20")}
    run = arena("L...........a", cast=archer).play("wait for damage within 5s")
    assert run.actor("lich").at == (4, 0)
