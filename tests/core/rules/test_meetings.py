"""Where one general rule must leave another alone. `H` is a creature, and `F` its friend."""

import pytest

MOB = 'team = "enemy"\nai = "none"\nmax_health = 1000\nmax_mana = 100'


@pytest.fixture
def scene(arena):
    def start(picture, toml, *lines, **more):
        cast = {"H": ("mob", MOB), "F": ("friend", MOB)}
        return arena(picture, toml, cast=cast, include=("pack:base",), **more).play(*lines)

    return start


def test_a_short_root_ends_a_walk_for_good(scene):
    run = scene("a......", "", "as a move 6 0", "gm aura a freeze 50ms", "wait 2s")
    assert run.actor("a").at == (1, 0)


def test_shots_go_on_when_someone_else_dies(scene):
    run = scene(
        "HFa", "[spells.x]\nrepeat_ms = 500\ndamage = 1", "as a cast x mob", "gm kill friend"
    )
    assert run.actor("a").repeating == "x"


def test_a_friends_spell_does_not_end_an_aura_that_a_hit_would(scene):
    toml = '[auras.veil]\nends_on = ["spell_hit"]\n[spells.x]\ntarget = "any"'
    assert (
        "veil"
        in scene("HF", toml, "gm aura friend veil", "as mob cast x friend").actor("friend").auras
    )


def test_an_area_with_just_its_limit_inside_takes_them_all(scene):
    run = scene(
        "Hab", "[spells.x]\narea = { radius_yards = 5, max_targets = 2 }", "as mob cast x a"
    )
    assert (run.one("cast_went").hits, run.all("why")) == (("a", "b"), [])


def test_a_channel_says_whom_it_spares_once_and_not_on_each_tick(scene):
    toml = "[spells.x]\nchannel_ms = 3000\ndamage = 1\narea = { radius_yards = 1 }"
    assert scene("Ha...b", toml, "as mob cast x a", "wait 3s").one("why").subject == "b"


def test_a_missile_follows_its_target_by_true_distance(scene):
    run = scene(
        "H...... " + "....... " * 2 + "......a",
        "[spells.x]\nmissile_speed_yards = 1",
        "as mob cast x a",
        yards=2,
    )
    # Twice the root of 45 is 13.416 yd.
    assert run.one("missile_launched").lands_ms == 13_450


def test_flat_full_health_counts_beside_other_auras(scene):
    run = scene("H", "[auras.x]\nmax_health = 5", "gm aura mob freeze", "gm aura mob x")
    assert run.actor("mob").max_health == 1005


def test_full_health_that_is_set_under_an_aura_becomes_its_base(scene):
    run = scene(
        "H", "[auras.x]\nmax_health = 5", "gm aura mob x 1s", "gm set mob max_health=50", "wait 1s"
    )
    assert run.actor("mob").max_health == 50


def test_a_creatures_mana_keeps_time_from_its_entry(scene):
    toml = "[rules.creatures]\nidle_mana_gains = 4\n[templates.imp]\nmax_mana = 100\nmana_regen = 1"
    run = scene(
        "H.", toml, "wait 700ms", "gm spawn imp 1 0", "wait 1s", "gm set imp_1 mana=0", "wait 1s"
    )
    assert run.all("changed", key="mana")[-1].ms == 2700


def test_a_signed_amount_may_grow_below_0_and_an_unsigned_one_may_not(scene):
    growth = "growth = { from_level = 11, per_level = 1 }"
    toml = f'[spells.x]\naura = "x"\ndamage = 5\n{growth}\n[auras.x]\ndamage_taken = 5\n{growth}\n'
    run = scene("Ha", toml + "[spells.y]\ndamage = 20", "as mob cast x a", "as mob cast y a")
    assert [each.amount for each in run.all("damage")] == [15]


def test_where_damage_rounds_up_an_aura_changes_it_once_and_before_armor(scene):
    toml = (
        "[rules.defence]\nrounds_up = true\n[actors.a]\narmor = 485\n[auras.x]\ndamage_taken = 10\n"
    )
    assert (
        scene("Ha", toml + "[spells.y]\ndamage = 91", "gm aura a x", "as mob cast y a")
        .one("damage")
        .amount
        == 51
    )


def test_a_slow_of_100_percent_stops_damage_but_only_crawls_a_walk(scene):
    toml = "[auras.x]\nspeed_pct = -100\ndamage_done_pct = -100\n[spells.y]\ndamage = 500"
    run = scene("Ha...", toml, "gm aura a x", "as a cast y mob", "as a move 4 0", "wait 15s")
    assert (run.one("damage").amount, [each.ms for each in run.all("moved")]) == (0, [0, 14_300])


def test_an_aura_that_another_brings_has_the_spell_of_its_own_key(scene):
    toml = '[auras.x]\nbrings = ["y", "freeze"]\n[auras.y]\n[spells.y]'
    assert [each.spell for each in scene("a", toml, "gm aura a x").all("aura_applied")] == [
        None,
        "y",
        None,
    ]


def test_a_reflection_sends_back_only_what_was_aimed(scene):
    toml = "[auras.mirror]\nreflect_pct = 100\n[spells.x]\ndamage = 5\n"
    toml += "effects.blast = { area = { radius_yards = 1 }, knockback_yards = 1 }\n[spells.y]\n"
    toml += "damage = 5"
    run = scene("Ha", toml, "gm aura a mirror", "as mob cast y a")
    assert (run.one("why").reason, run.one("damage").target, run.actor("a").in_combat) == (
        "reflected",
        "mob",
        True,
    )
    assert scene("Ha", toml, "gm aura a mirror", "as mob cast x a").all("damage") == []


def test_a_choice_right_after_a_step_out_of_reach_finds_no_menu(scene):
    toml = '[actors.b]\nmenu = "m"\n[menus.m]\ntext = "Hi"\noptions.o.text = "Yes"'
    run = scene("b....a.", toml, "as a use b", "as a move 6 0", "as a choose Yes")
    assert run.one("refused").reason == "no_menu"


@pytest.mark.parametrize(("width", "fields"), [(0, {(0, 1)}), (2, {(0, 1), (1, 1)})])
def test_an_arrival_area_keeps_its_near_edge_when_its_far_ones_are_left_out(scene, width, fields):
    toml = '[rules.mu]\nupper_ends_excluded = true\n[gates.g]\nmap = "arena"\narea = [1, 0, 1, 0]\n'
    toml += f'to_map = "arena"\nto_area = [0, 1, {width}, 1]'
    run = scene("a.. ...", toml, *["gm place a 0 0\nwait 200ms\nas a move 1 0"] * 12)
    assert {each.to for each in run.all("teleported")} - {(0, 0)} == fields


def test_the_tank_leads_a_party_that_nobody_plays(scene):
    toml = '[actors]\na.ai = "damage"\nb.ai = "tank"\n'
    run = scene("ab" + "." * 20 + "H", toml + "mob.ai = 'creature'", "wait 1s")
    assert (run.actor("a").target, run.actor("b").target) == (None, "mob")


@pytest.mark.parametrize("key", ["cast_ms", "channel_ms", "repeat_ms"])
def test_party_ai_begins_no_slow_spell_before_it_is_in_place(scene, key):
    toml = f'[actors.a]\nai = "tank"\nspells = ["x"]\n[spells.x]\n{key} = 1000\ndamage = 1'
    run = scene("a" + "." * 19 + "H", toml, "wait 4s")
    assert run.all("cast_started")[0].ms >= run.all("moved")[-1].ms > 2000


def test_party_ai_casts_an_area_at_its_target_from_afar(scene):
    toml = '[actors.a]\nai = "damage"\nspells = ["x"]\n[spells.x]\narea = { radius_yards = 1 }\n'
    toml += "damage = 1"
    assert scene("a......H", toml, "wait 500ms").one("damage").target == "mob"


def test_party_ai_heals_a_large_pool_from_just_under_70_percent(scene):
    toml = '[actors.a]\nai = "healer"\nspells = ["x"]\n[spells.x]\ntarget = "friend"\nheal = 1'
    assert scene("ab", toml, "gm hit b 30001", "wait 500ms").one("heal").target == "b"


def test_a_flight_sets_down_beside_its_master(arena):
    toml = """
    [maps.far]
    rows = "###\\n#.#\\n#.#"
    [actors]
    a.map = "arena"
    b = { map = "arena", team = "neutral" }
    c = { map = "far", team = "neutral", at = [1, 1] }
    [flights]
    b.links = ["c"]
    c = {}
    """
    run = arena("ab", toml, player="a").play("go to far", "wait for arrived")
    assert (run.actor("a").at, run.one("flight_ended").landed) == ((1, 2), True)
