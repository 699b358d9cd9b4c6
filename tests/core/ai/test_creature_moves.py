"""When a creature thinks, whom it notices and calls, and how it chases and goes home."""

import pytest

CAST = {"H": ("mob", "max_health = 100"), "F": ("friend", "max_health = 100")}
PULL = "gm threat mob a"
WATCHFUL = "[actors.mob]\naggro_yards = 5\n"


@pytest.fixture
def den(arena):
    return lambda picture, toml="": arena(picture, toml, cast=CAST, include=())


def fighters(run):
    return [key for key, each in run.view.actors.items() if each.in_combat]


def test_each_thinks_every_250_ms_on_the_tick_of_its_place_in_the_order_of_entry(den):
    toml = f"{WATCHFUL}[actors.friend]\naggro_yards = 5\n[rules.threat]\nassist_yards = 0"
    run = den("HaF", toml).play("wait 300ms")
    assert [(each.actor, each.ms) for each in run.all("targeted")] == [("friend", 50), ("mob", 250)]


def test_a_new_think_time_counts_at_once(den):
    run = den("Ha", WATCHFUL).play("gm config rules.think_ms=1000", "wait 1s")
    assert run.one("targeted").ms == 1000


@pytest.mark.parametrize(
    "line",
    [
        "gm aura mob stun",
        "control mob",
        'gm set mob ai="none"',
        "gm kill a",
        "gm set a object=true",
    ],
)
def test_it_takes_a_thinking_creature_and_a_living_enemy_to_start_a_fight(den, line):
    assert fighters(den("Ha", WATCHFUL).play(line, "wait 500ms")) == []


def test_it_starts_to_think_when_it_is_given_the_ai(den):
    run = den("Ha", f'{WATCHFUL}ai = "none"').play('gm set mob ai="creature"', "wait 300ms")
    assert fighters(run) == ["mob", "a"]


@pytest.mark.parametrize(
    ("line", "noticed"), [("", "b"), ("gm kill b", "a"), ("gm set b object=true", "a")]
)
def test_it_notices_only_the_nearest_whom_it_can_fight(den, line, noticed):
    assert fighters(den("Hb.a", WATCHFUL).play(line, "wait 600ms")) == ["mob", noticed]


def test_in_a_fight_it_notices_nobody_else(den):
    assert fighters(den("Hb.a", WATCHFUL).play(PULL, "wait 600ms")) == ["mob", "a"]


def test_with_no_aggro_radius_it_leaves_even_someone_on_its_own_field(den):
    assert fighters(den("Ha").play("gm place a 0 0", "wait 300ms")) == []


@pytest.mark.parametrize(("gap", "joins"), [(10, True), (11, False)])
def test_friends_within_10_yards_join_in_on_the_next_tick(den, gap, joins):
    run = den("aH" + "." * (gap - 1) + "F").play(PULL)
    assert fighters(run) == ["mob", "a"]
    assert run.play("wait 50ms").actor("friend").in_combat is joins


@pytest.mark.parametrize(
    "line",
    [
        "control mob",
        'gm set mob ai="none"',
        "gm set mob npc=false",
        "control friend",
        "gm terrain arena 2 0 2 0 wall",
    ],
)
def test_only_an_npc_with_an_ai_calls_and_only_a_creature_in_sight_comes(den, line):
    assert not den("aH.F").play(line, PULL, "wait 100ms").actor("friend").in_combat


def test_a_friend_who_has_a_fight_of_its_own_is_not_called(den):
    run = den("aH.Fb").play("gm terrain arena 2 0 2 0 wall", "gm threat friend b", "wait 100ms")
    run.play("gm terrain arena 2 0 2 0 floor", PULL, "wait 100ms", "gm kill b")
    assert run.one("evaded").actor == "friend"


@pytest.mark.parametrize("creature", ["mob", "friend"])
def test_noticing_someone_or_being_called_makes_no_threat(den, creature):
    run = den("bH.F....a", f"{WATCHFUL}[spells.zap]\ndamage = 1").play("wait 600ms")
    assert run.actor(creature).target == "b"
    assert run.play(f"as a cast zap {creature}", "wait 300ms").actor(creature).target == "a"


def test_it_evades_once_it_is_further_from_home_than_its_leash(den):
    run = den("H...a..", "[actors.mob]\nleash_yards = 5").play(
        PULL, "gm place mob 5 0", "wait 500ms"
    )
    assert run.all("evaded") == []
    assert run.play("gm place mob 6 0", "wait 500ms").one("evaded").cause == "leash"


def test_it_evades_when_its_only_foe_shelters_in_a_safezone(den):
    run = den("Has").play(PULL, "wait 500ms", "as a move 2 0", "wait 500ms")
    assert (run.one("evaded").cause, run.actor("mob").target, fighters(run)) == (
        "no_foes",
        None,
        [],
    )


def test_a_creature_of_the_party_stays_where_its_fight_ends(den):
    run = den("HF", '[actors.friend]\nteam = "party"').play("gm threat mob friend", "gm kill mob")
    assert run.all("evaded") == []


def test_an_evade_breaks_off_its_cast(den):
    run = den("Ha", "[spells.slow]\ncast_ms = 5000").play(PULL, "as mob cast slow a", "gm kill a")
    assert run.one("cast_failed").detail == "evaded"


def test_an_evade_turns_it_round_on_its_next_think(den):
    run = den("H" + "." * 20 + "a").play(PULL, "wait 750ms", "gm kill a", "wait 1s")
    assert [each.to[0] for each in run.all("moved")] == [1, 2, 3, 4, 3, 2, 1, 0]


def test_it_heals_without_a_teleport_when_it_is_held_at_home(den):
    run = den("Ha", "[actors.mob]\nspeed_yards = 0").play(
        PULL, "gm hit mob 50", "gm kill a", "wait 300ms"
    )
    assert (run.actor("mob").health, run.all("teleported")) == (100, [])


def test_it_is_put_back_on_its_own_map(den):
    toml = '[maps.far]\nrows = "..."\n[actors]\nmob.map = "arena"\na.map = "arena"'
    run = den("Ha", toml).play(
        PULL, "gm place mob 2 0 far", "gm place a 1 0 far", PULL, "gm kill a"
    )
    mob = run.play("wait 300ms").actor("mob")
    assert (mob.map, mob.at) == ("arena", (0, 0))


def test_setting_another_key_does_not_end_an_evade(den):
    run = den("Ha").play(PULL, "gm kill a", "gm set mob level=2", "gm hit mob 1")
    assert run.one("why").reason == "evading"


def test_it_does_not_chase_while_it_casts(den):
    run = den("H........a", "[spells.slow]\ncast_ms = 1000").play(PULL, "as mob cast slow a")
    assert run.play("wait 1500ms").all("moved")[0].ms >= run.one("cast_went").ms


@pytest.mark.parametrize("line", ["gm place a 9 0", "gm aura mob freeze 1s\ngm place a 9 0"])
def test_it_sets_off_again_when_its_victim_gets_away(den, line):
    run = den("Ha........").play(PULL, "wait 1s", line, "wait 2s")
    assert run.actor("mob").at == (9 - 5, 0)


@pytest.mark.parametrize(("y", "turns"), [(3, False), (4, True)])
def test_it_keeps_its_path_while_its_victim_is_over_3_times_further_off_than_it_has_moved(
    den, y, turns
):
    picture = " ".join(["H" + "." * 11 + "a", *["." * 13] * 4])
    run = den(picture, "[actors.mob]\nspeed_yards = 1\nattack_range_fields = 1")
    # From 1,0 the victim is 11.4 fields off after moving 3, and 11.7 after moving 4.
    run.play(PULL, "wait 300ms", f"gm place a 12 {y}", "wait 250ms")
    run.play("gm config rules.think_ms=60000", "wait 14s")
    assert (run.actor("mob").at[1] > 0) is turns


def test_a_call_for_help_is_answered_on_the_very_next_tick_and_passed_on_a_tick_later(arena):
    cast = CAST | {"G": ("guard", "max_health = 100")}
    run = arena("aH........F........G", cast=cast, include=()).play(PULL, "wait 100ms")
    assert [each.ms for each in run.all("combat_changed")] == [0, 0, 50, 100]
