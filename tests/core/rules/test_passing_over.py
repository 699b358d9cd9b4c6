"""Whom the general rules and the built-in AI pass over. `H` is a creature, and `F` its friend."""

import pytest

MOB = 'team = "enemy"\nai = "none"\nmax_health = 1000\nmax_mana = 100'
MONSTER = '[actors.mob]\nai = "openmu"\naggro_yards = 5\nswing_ms = 500\n'


@pytest.fixture
def scene(arena):
    def start(picture, toml, *lines):
        cast = {"H": ("mob", MOB), "F": ("friend", MOB)}
        return arena(picture, toml, cast=cast, include=("pack:base",)).play(*lines)

    return start


def threat(run, key="mob"):
    return list(run.world.actors[key].threat.values())


def test_a_chain_does_not_hop_into_a_safezone(scene):
    run = scene("Hasb", "[spells.x]\nchain = { targets = 2 }", "gm place b 2 0", "as mob cast x a")
    assert (run.one("cast_went").hits, run.one("why").reason) == (("a",), "safezone")


@pytest.mark.parametrize(
    "keys",
    [
        'immune_to = ["x"]',
        'immune_to = ["physical"]',
        "reflect_pct = 100",
        'immune_to = ["physical_damage"]',
    ],
)
def test_a_spell_that_is_kept_off_starts_a_fight_with_no_threat(scene, keys):
    run = scene(
        "Ha", f"[auras.ward]\n{keys}\n[spells.x]\ndamage = 5", "gm aura mob ward", "as a cast x mob"
    )
    assert threat(run) == [0]


def test_stacks_multiply_a_shield(scene):
    run = scene("a", "[auras.x]\nabsorb = 10\nmax_stacks = 2", "gm aura a x", "gm aura a x")
    assert run.actor("a").auras["x"].absorb == 20


def test_damage_that_an_aura_raises_was_not_mitigated(scene):
    run = scene(
        "Ha",
        "[auras.x]\ndamage_taken = 5\n[spells.y]\ndamage = 5",
        "gm aura a x",
        "as mob cast y a",
    )
    assert (run.one("damage").amount, run.one("damage").mitigated) == (10, 0)


def test_more_full_health_does_not_revive_the_dead(scene):
    run = scene("H", "[auras.x]\nmax_health = 5", "gm aura mob x", "gm kill mob")
    assert (run.actor("mob").health, run.actor("mob").max_health) == (0, 1000)


def test_a_cone_tells_its_direction_in_thousandths(scene):
    run = scene(
        "H... .... .... .... ...a",
        '[spells.x]\narea = { shape = "cone", radius_yards = 9 }',
        "as mob cast x a",
    )
    assert run.one("area_hit").toward == (600, 800)


@pytest.mark.parametrize(
    ("picture", "end"), [("Ha..#.", (3, 0)), ("Ha.#..", (2, 0)), ("Ha....", (4, 0))]
)
def test_a_throw_looks_at_every_field_up_to_its_last(scene, picture, end):
    run = scene(
        picture, "[actors.a]\nanchored = false\n[spells.x]\nknockback_yards = 3", "as mob cast x a"
    )
    assert run.one("pushed").end == end


def test_a_push_that_is_cut_short_says_how_far_it_went(scene):
    run = scene("H a . . #", "[spells.x]\npush.distance_fields = 4", "as mob cast x a")
    assert run.one("why").detail == "pushed 2 of 4 fields"
    run = scene("...... .Ha..#", "[spells.x]\npush.distance_fields = 4", "as mob cast x a")
    assert run.one("why").detail == "pushed 2 of 4 fields"


def test_a_channel_whose_last_tick_kills_has_run_out(scene):
    run = scene("Ha", "[spells.x]\nchannel_ms = 1000\ndamage = 1000", "as a cast x mob", "wait 2s")
    assert (run.one("channel_updated").cancelled, run.actor("a").cast) == (False, None)


def test_a_channel_that_misses_holds_no_aura_on_its_caster(scene):
    toml = "[actors.a]\nmiss_pct = 100\n[spells.x]\nchannel_ms = 1000\nchannel_holds_auras = true\n"
    toml += 'aura = "freeze"\neffects.own = { to = "caster", aura = "freeze" }'
    run = scene("Ha", toml, "as mob cast x a")
    assert (run.actor("mob").auras, run.actor("mob").cast, len(run.all("missed"))) == ({}, None, 1)


def test_setting_a_key_leaves_finished_quests_finished(scene):
    run = scene("ab", '[quests.q]\ngiver = "b"', "gm reward a q", "gm set a level=3")
    assert run.actor("a").quests["q"].state == "rewarded"


def test_a_controlled_monster_takes_no_turns_and_only_a_monster_turns_on_a_hit(scene):
    run = scene(
        "HFa",
        MONSTER + "[actors.friend]\naggro_yards = 5\n[spells.x]\ndamage = 1",
        "control mob",
        "as a cast x friend",
        "wait 2s",
    )
    assert run.all("targeted") == []


def test_a_monster_takes_one_turn_for_each_swing_time(scene):
    toml = MONSTER.replace("aggro_yards = 5", "wander_fields = 1\nspeed_yards = 99")
    run = scene("....... ..H.... ......." + " ......." * 4 + " ......a", toml, "wait 3s")
    assert {each.ms % 500 for each in run.all("moved")} <= {50, 100}
    assert 3 <= len(run.all("moved")) <= 5


def test_party_ai_goes_on_hitting_what_takes_any_damage_at_all(scene):
    toml = '[actors.a]\nai = "damage"\nattack_damage = 1\n[auras.x]\ndamage_taken_pct = -99'
    run = scene(
        "aHF",
        toml,
        "gm threat mob a",
        "gm threat friend a",
        "wait 500ms",
        "gm aura mob x",
        "wait 1s",
    )
    assert run.actor("a").target == "mob"


def test_a_journey_to_one_in_a_wall_on_another_map_takes_a_gates_open_field(arena):
    toml = """
    [maps.far]
    rows = "..#"
    [actors]
    a.map = "arena"
    statue = { map = "far", object = true, team = "neutral", at = [2, 0] }
    [gates]
    g = { map = "arena", area = [2, 0, 3, 0], to_map = "far", to = [0, 0] }
    """
    run = arena("a..#", toml, player="a").play("go to statue", "wait for arrived")
    assert (run.actor("a").map, run.actor("a").at) == ("far", (1, 0))


@pytest.mark.parametrize(("picture", "reached"), [("H...a", ("a",)), ("H....a", ())])
def test_the_nearest_is_looked_for_within_the_range_and_one_reach(scene, picture, reached):
    toml = '[rules.range]\nreach_yards = 1.5\n[spells.x]\ntarget = "self"\nto = "nearest"\n'
    toml += "range_yards = 3"
    assert scene(picture, toml, "as mob cast x").one("cast_went").hits == reached


def test_a_spot_at_a_channels_target_is_the_spells_place_when_there_is_no_channel(scene):
    toml = '[spells.x]\nspot = { origin = "channel_target" }'
    assert scene("H..a", toml, "as mob cast x a").one("cast_went").at == (3, 0)


def test_a_way_to_another_map_leads_to_the_part_of_it_where_the_goal_stands(arena):
    toml = """
    [maps.far]
    rows = "..#..#"
    [actors]
    a.map = "arena"
    statue = { map = "far", object = true, team = "neutral", at = [5, 0] }
    [gates]
    near = { map = "arena", area = [0, 0, 0, 0], to_map = "far", to = [0, 0] }
    right = { map = "arena", area = [4, 0, 4, 0], to_map = "far", to = [3, 0] }
    """
    assert arena(".a...", toml, player="a").play("go to statue", "wait for arrived").actor(
        "a"
    ).at == (4, 0)
