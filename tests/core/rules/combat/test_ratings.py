"""Worked out from OpenMU's AttackableExtensions.cs, at b29338b."""

import pytest


@pytest.fixture
def duel(arena):
    def start(own, other, swings=1):
        cast = {
            "A": ("hero", f'team = "party"\nai = "none"\nswing_ms = 50\n{own}'),
            "B": ("bull", f'ai = "none"\nmax_health = 1000000\n{other}'),
        }
        run = arena("AB", cast=cast, include=("pack:openmu",), player="hero")
        return run.play("attack bull", f"wait {swings * 50}ms")

    return start


@pytest.mark.parametrize(
    ("attack_rate", "defence_rate", "share"),
    [(28, 0, 1), (28, 7, 0.75), (100, 90, 0.1), (50, 50, 0.03), (50, 500, 0.03), (0, 0, 0.03)],
)
def test_the_hit_chance_is_one_less_defence_over_attack_or_else_3_percent(
    duel, attack_rate, defence_rate, share
):
    run = duel(
        f"attack_damage = 9\nattack_rate = {attack_rate}", f"defence_rate = {defence_rate}", 2000
    )
    three_sigma = 3 * (share * (1 - share) / 2000) ** 0.5
    assert len(run.all("damage")) / len(run.all("swung")) == pytest.approx(share, abs=three_sigma)


@pytest.mark.parametrize(
    ("level", "damage", "defence", "defence_rate", "dealt"),
    [
        (6, 18, 6, 0, 12),
        (6, 18, 30, 0, 1),  # Never under 1,
        (129, 18, 10, 0, 12),  # nor under a tenth of the level.
        (6, 105, 6, 10, 99),  # Equal rates cut nothing.
        (6, 105, 6, 11, 29),  # A higher defence rate leaves 30%, rounded down.
        (400, 105, 6, 11, 40),
    ],
)
def test_defence_is_subtracted(duel, level, damage, defence, defence_rate, dealt):
    own = f"level = {level}\nattack_damage = {damage}\nattack_rate = 10"
    run = duel(own, f"defence = {defence}\ndefence_rate = {defence_rate}", 400)
    assert {each.amount for each in run.all("damage")} == {dealt}


def test_a_roll_never_reaches_its_most(duel):
    run = duel("attack_damage = [16, 20]\nattack_rate = 1", "", 200)
    assert {each.amount for each in run.all("damage")} == {16, 17, 18, 19}


def test_without_the_pack_the_ratings_do_nothing(arena):
    ogre = {"O": ("ogre", 'ai = "none"\ndefence = 50\ndefence_rate = 999')}
    run = arena("aO", cast=ogre).play("gm set a attack_damage=20", "as a attack ogre")
    assert run.one("damage").amount == 20


def test_a_higher_defence_rate_leaves_exactly_30_percent_of_a_large_hit(duel):
    run = duel("attack_damage = 1000", "defence_rate = 1", 400)
    assert {each.amount for each in run.all("damage")} == {300}
