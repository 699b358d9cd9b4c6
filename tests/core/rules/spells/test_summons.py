"""Where summons appear, whose they are, and when they go."""

import pytest

from tests.core.rules.yard import amounts, failures, threat, times

X = '[spells.x]\ntarget = "self"\n[spells.x.summon]\ntemplate = "imp"\n'
FEED = '[spells.feed]\ntarget = "self"\nto = "pet"\nheal = 1\n'


def fields(run):
    return sorted(each.at for each in run.all("spawned", template="imp"))


def test_summons_reach_the_maps_first_row_and_column(yard):
    run = yard(".. .H", f"{X}count = 3\nradius_fields = 1", "as mob cast x")
    assert fields(run) == [(0, 0), (0, 1), (1, 0)]


@pytest.mark.parametrize("seed", range(3))
def test_the_field_of_the_first_is_not_drawn_again(yard, seed):
    toml = f'{X}count = 3\nradius_fields = 1\naround = "target"'
    run = yard("H.....", toml, "as mob cast x 4 0", sets=["spells.x.target=ground"], seed=seed)
    assert fields(run) == [(3, 0), (4, 0), (5, 0)]


def test_a_summon_joins_the_fight_with_no_threat(yard):
    assert threat(yard("aH.", X, "gm threat mob a", "as mob cast x"), "imp_1") == {"a": 0}


def test_it_leaves_on_the_tick_after_its_summoner_dies(yard):
    run = yard("H.", f"{X}ends_with_summoner = true", "as mob cast x", "gm kill mob", "wait 1s")
    assert times(run, "despawned") == [50]


@pytest.mark.parametrize(("role", "fed"), [("pet", [("imp_1", 1)]), ("guardian", [])])
def test_only_a_pet_is_its_summoners_pet(yard, role, fed):
    run = yard("H.", f'{X}role = "{role}"\n{FEED}', "as mob cast x", "as mob cast feed")
    assert amounts(run, "heal") == fed


@pytest.mark.parametrize(
    ("effect", "line", "reason"),
    [
        ("charge = true", "gm aura mob freeze", "frozen"),
        ('to = "pet"', "", "no_target"),
        ('summon = { template = "imp", role = "pet" }', "as mob cast x", "none_missing"),
    ],
)
def test_one_effect_that_cannot_work_turns_the_whole_spell_down(yard, effect, line, reason):
    toml = f'{X}role = "pet"\n[spells.y.effects]\nhit.damage = 1\nother = {{ {effect} }}'
    assert failures(yard("H..a", toml, line, "as mob cast y a")) == [(reason, "")]


def test_the_place_of_a_spell_at_someone_is_their_field(yard):
    toml = f'{X}around = "target"\nradius_fields = 1'
    run = yard("H.....a", toml, "as mob cast x a", sets=["spells.x.target=enemy"])
    assert fields(run) == [(6, 0)]
