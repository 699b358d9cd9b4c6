"""The general rules at their limits, and where two of them meet. `H` is a creature."""

import pytest

from drypull_core.rules.basics import display
from drypull_core.rules.spells import aura_fields, triggers
from drypull_core.support import limits

MOB = 'team = "enemy"\nai = "none"\nmax_health = 1000\nmax_mana = 100'
HUNTS = 'gm set mob ai="creature"'


@pytest.fixture
def scene(arena):
    def start(picture, toml, *lines):
        cast = {"H": ("mob", MOB), "F": ("friend", MOB)}
        return arena(picture, toml, cast=cast, include=("pack:base",)).play(*lines)

    return start


def reasons(run):
    return [each.reason for each in run.all("why")]


def test_an_evade_keeps_what_outlasts_it_sends_summons_away_and_restores_mana(scene):
    toml = '[auras.mark]\noutlasts = ["evade"]\n[spells.call]\ntarget = "self"\nmana = 9\n'
    run = scene(
        "Ha...",
        toml + 'summon = { template = "dummy" }',
        HUNTS,
        "gm aura mob mark",
        "as mob cast call",
    )
    run.play("gm threat mob a", "gm kill a", "wait 1s")
    assert (list(run.actor("mob").auras), run.one("despawned").actor, run.actor("mob").mana) == (
        ["mark"],
        "dummy_1",
        100,
    )


def test_a_creature_that_cannot_walk_home_is_put_there(scene):
    run = scene(
        "H#.a",
        "",
        HUNTS,
        "gm threat mob a",
        "gm place mob 2 0",
        "gm hit mob 5",
        "gm kill a",
        "wait 1s",
    )
    assert (run.actor("mob").at, run.actor("mob").health) == ((0, 0), 1000)


@pytest.mark.parametrize("ai", ["openmu", "damage"])
def test_every_ai_runs_a_row_as_soon_as_its_trigger_holds(scene, ai):
    toml = f'[actors.mob]\nai = "{ai}"\nswing_ms = 500\n'
    toml += 'ai_rows.r = { when = "health", health_pct = [0, 50], say = "Ow" }'
    assert (
        scene("Ha", toml, "gm threat mob a", "wait 1s", "gm hit mob 500", "wait 1s")
        .one("said")
        .text
        == "Ow"
    )


def test_stuns_are_long_again_once_the_last_has_been_over_for_longer_than_the_wait(scene):
    toml = '[rules.auras]\nstuns_diminish_ms = 1000\n[spells.x]\ngcd = false\naura = "daze"\n'
    bash = "as a cast x mob"
    run = scene(
        "Ha",
        toml + "[auras.daze]\nstuns = true\nduration_ms = 4000",
        bash,
        "wait 5s",
        bash,
        "wait 1500ms",
        bash,
    )
    run.play("wait 2050ms", bash)
    assert [each.duration_ms for each in run.all("aura_applied")] == [4000, 2000, 1000, 4000]


def test_a_creatures_stuns_do_not_diminish(scene):
    run = scene(
        "Ha",
        '[rules.auras]\nstuns_diminish_ms = 1000\n[spells.x]\naura = "stun"',
        *["as mob cast x a"] * 4,
    )
    assert [each.duration_ms for each in run.all("aura_applied")] == [5000] * 4


def test_a_full_world_takes_no_more_and_says_so_once(scene, monkeypatch):
    run = scene("Ha....", '[spells.x]\ntarget = "self"\nsummon = { template = "dummy", count = 3 }')
    monkeypatch.setattr(limits, "ACTORS", 3)
    assert (len(run.play("as mob cast x").view.actors), reasons(run)) == (3, ["actor_limit"])


def test_summons_fill_the_free_fields_of_their_square(scene):
    toml = (
        '[spells.x]\ntarget = "self"\nsummon = { template = "dummy", count = 9, radius_fields = 1 }'
    )
    run = scene("..... .a.s. ..H.. .#... .....", toml, "as mob cast x")
    fields = {each.at for each in run.all("spawned") if each.actor.startswith("dummy")}
    assert (fields, reasons(run)) == ({(2, 1), (1, 2), (3, 2), (2, 3), (3, 3)}, ["no_room"])


def test_summons_at_a_target_begin_on_its_field_and_share_it_when_there_is_no_room(scene):
    toml = '[spells.x]\ntarget = "ground"\n'
    toml += 'summon = { template = "dummy", count = 3, radius_fields = 1, around = "target" }'
    run = scene("H...", toml, "as mob cast x 3 0")
    assert [each.at for each in run.all("spawned", template="dummy")] == [(3, 0), (2, 0), (3, 0)]


@pytest.mark.parametrize("joins", [True, False])
def test_a_summon_joins_its_summoners_fight_unless_the_spell_says_not(scene, joins):
    toml = '[templates.imp]\nai = "none"\n[spells.x]\ntarget = "self"\n'
    toml += f'summon = {{ template = "imp", joins_fight = {str(joins).lower()} }}'
    assert scene("Ha..", toml, "gm threat mob a", "as mob cast x").actor("imp_1").in_combat == joins


def test_a_spawn_area_with_one_free_field_finds_it_and_one_with_none_says_so(scene):
    toml = '[spawns.den]\ntemplate = "dummy"\narea = [0, 1, 199, 1]\ncount = 2\nwave = 1'
    run = scene("a" + "." * 199 + " " + "#" * 199 + ".", toml, "gm wave 1")
    assert [each.at for each in run.all("spawned")][1:] == [(199, 1)] * 2
    assert reasons(run.play("gm terrain arena 199 1 199 1 wall", "gm wave 1")) == ["no_room"]


def test_the_oldest_area_ends_when_there_are_too_many(scene, monkeypatch):
    monkeypatch.setattr(aura_fields, "MAX_FIELDS", 2)
    toml = '[spells.x]\ntarget = "ground"\narea = { radius_yards = 1 }\nlasts = true\naura = "stun"'
    assert list(scene("H...", toml, *["as mob cast x 3 0"] * 3).view.grounds) == [2, 3]


def test_a_tick_holds_only_so_many_triggers_and_says_so_once(scene, monkeypatch):
    monkeypatch.setattr(triggers, "MAX_PER_TICK", 2)
    toml = '[spells.x]\ntrigger = { spell = "y" }\n[spells.y]\ndamage = 1'
    run = scene("Ha", toml, *["as mob cast x a"] * 5, "wait 50ms", *["as mob cast x a"] * 2)
    assert ([each.ms for each in run.all("damage")], reasons(run)) == (
        [0, 0, 50, 50],
        ["endless_triggers"],
    )


def test_a_triggered_spell_sets_off_none_of_its_casters_procs_and_ends_none_of_its_auras(scene):
    toml = """
    [auras.fury]
    proc = { dealing = ["harmful_spell"] }
    proc_damage = 7
    ends_on = ["cast"]
    trigger = { spell = "y", by = "target" }
    [spells.y]
    target = "self"
    area = { radius_yards = 2 }
    damage = 1
    resets_swing = true
    """
    run = scene(
        "Ha", toml, "gm set mob attack_damage=5", "gm aura mob fury", "as mob attack a", "wait 2s"
    )
    assert [each.amount for each in run.all("damage")] == [5, 1, 5, 1]


def test_a_cast_for_peace_fails_if_a_fight_begins_before_it_lands(scene):
    toml = '[spells.x]\ntarget = "self"\ncast_ms = 1000\nusable_in_combat = false'
    assert (
        scene("Ha", toml, "as a cast x", "gm threat mob a", "wait 1s").one("cast_failed").reason
        == "in_combat"
    )


def test_a_cast_fails_if_its_mana_is_gone_when_it_lands(scene):
    run = scene(
        "Ha",
        "[spells.x]\ncast_ms = 1000\nmana = 9",
        "as mob cast x a",
        "gm set mob mana=8",
        "wait 1s",
    )
    assert run.one("cast_failed").reason == "no_power"


def test_a_channel_that_is_cut_short_keeps_its_ticks_and_ends_on_time(scene):
    toml = "[rules.pushback]\nladder_ms = [700]\n[spells.x]\nchannel_ms = 3000\ndamage = 1"
    run = scene("Ha", toml, "as a cast x mob", "wait 2100ms", "gm hit a 1", "wait 2s")
    assert [each.ms for each in run.all("damage", target="mob")] == [1000, 2000]
    assert [(e.ms, e.remaining_ms, e.cancelled) for e in run.all("channel_updated")] == [
        (2100, 200, False),
        (2300, 0, False),
    ]


@pytest.mark.parametrize(
    ("rules", "keys", "delays"),
    [("most_hits = 1", "", [100]), ("", "", [100, 50, 50]), ("", "pushback = false", [])],
)
def test_hits_push_a_cast_back_by_the_ladder_up_to_a_count(scene, rules, keys, delays):
    toml = f"[rules.pushback]\nladder_ms = [100, 50]\n{rules}\n[spells.x]\ncast_ms = 2000\n{keys}"
    run = scene("Ha", toml, "as a cast x mob", "wait 1s", *["gm hit a 1"] * 3)
    assert [each.delay_ms for each in run.all("cast_delayed")] == delays


@pytest.mark.parametrize(
    ("abort", "keys", "ends"),
    [("true", "cast_ms", True), ("false", "cast_ms", False), ("false", "channel_ms", True)],
)
def test_damage_aborts_a_creatures_cast_by_the_rules_and_its_channel_always(
    scene, abort, keys, ends
):
    toml = f"[rules.creatures]\nabort_on_damage = {abort}\n[spells.x]\ndamage_aborts = true\n"
    toml += f"{keys} = 2000"
    assert (scene("Ha", toml, "as mob cast x a", "gm hit mob 1").actor("mob").cast is None) == ends


def test_a_channel_that_holds_itself_and_another_ends_when_the_others_aura_does(scene):
    toml = """
    [spells.x]
    channel_ms = 2000
    channel_holds_auras = true
    aura = "link"
    effects.own = { to = "caster", aura = "link" }
    [auras.link]
    ends_on = ["damage"]
    """
    run = scene("Ha", toml, "as mob cast x a", "wait 500ms", "gm hit a 1", "wait 1s")
    assert (run.one("channel_updated").ms, run.actor("mob").auras) == (550, {})


def test_one_whom_another_effect_reached_needs_no_why(scene):
    toml = "[spells.x]\ndamage = 1\n"
    toml += 'effects.near = { area = { radius_yards = 1, around = "caster" }, damage = 1 }'
    assert [each.subject for each in scene("H.ab", toml, "as mob cast x a").all("why")] == ["b"]


def test_an_effect_brings_only_its_own_part_of_an_aura(scene):
    toml = '[spells.x]\naura = "two"\naura_part = "sting"\n[auras.two]\nparts.sting.damage = 1\n'
    toml += "parts.burn.damage = 9"
    assert scene("Ha", toml, "as mob cast x a", "wait 1s").one("damage").amount == 1


def test_a_cone_at_the_ground_opens_towards_it_and_a_spot_may_be_the_place_so_far(scene):
    cone = '[spells.x]\ntarget = "ground"\narea = { shape = "cone", radius_yards = 5 }'
    assert scene("a.H.b", cone, "as mob cast x 1 0").one("cast_went").hits == ("a",)
    onward = '[spells.x]\ntarget = "ground"\nspot = { origin = "place", yards = 2 }'
    assert scene("H.....", onward, "as mob cast x 2 0").one("cast_went").at == (4, 0)


def test_the_later_of_two_taunts_wins_and_the_earlier_comes_back(scene):
    toml = '[spells.x]\naura = "jeer"\n[spells.y]\naura = "mock"\n[auras.jeer]\ntaunts = true\n'
    run = scene(
        "aHbc",
        toml + "[auras.mock]\ntaunts = true\nduration_ms = 500",
        HUNTS,
        "gm threat mob c",
        "as a cast x mob",
        "wait 100ms",
    )
    run.play("as b cast y mob", "wait 1s")
    assert [each.target for each in run.all("targeted")] == ["c", "a", "b", "a"]


@pytest.mark.parametrize(("hold", "fights"), [("true", True), ("false", False)])
def test_healing_a_creature_draws_in_its_foes_only_if_players_hold_threat(scene, hold, fights):
    toml = f'[rules.threat]\nplayers_hold_threat = {hold}\n[spells.x]\ntarget = "friend"\nheal = 1'
    assert (
        scene("HFa", toml, "gm threat mob a", "as friend cast x mob").actor("friend").in_combat
        == fights
    )


def test_the_dead_are_neither_healed_nor_given_mana(scene):
    toml = '[spells.x]\ntarget = "friend"\nhits_dead = true\nheal = 5\nmana_gain = 5\ndamage = 1'
    run = scene("HF", toml, "gm set friend mana=0", "gm kill friend", "as mob cast x friend")
    assert (run.all("heal"), run.all("damage"), run.actor("friend").mana) == ([], [], 0)


def test_another_teams_kill_gives_no_credit(scene):
    toml = '[quests.q]\ngiver = "a"\nkills = { dummy = 1 }\n[spells.x]\nkill = true'
    run = scene("Hab", toml, "gm quest a q taken", "as mob cast x b")
    assert (reasons(run), run.actor("a").quests["q"].state) == (["no_credit"], "taken")


def test_money_that_was_earned_outlasts_another_keys_change(scene):
    toml = '[actors.b]\nmenu = "m"\n[menus.m]\ntext = "Hi"\n'
    toml += 'options.o = { text = "Gift", give_copper = 7, clear_flag = "x", set_flag = "y" }'
    run = scene(
        "ab",
        toml,
        'gm set a flags=["x","y","z"]',
        "as a use b",
        "as a choose Gift",
        "gm set a level=3",
    )
    assert (run.actor("a").copper, run.actor("a").flags) == (7, ("y", "z"))


def test_a_state_with_no_value_is_taken_off(scene):
    world = scene("a", "").world
    display.show_state(world, "k", "Title", "on")
    assert list(world.view().states) == ["k"]
    display.show_state(world, "k", "Title", None)
    assert not world.view().states


@pytest.mark.parametrize(("at", "stopped_by"), [("0 0", "edge"), ("2 0", "wall")])
def test_a_throw_stops_at_what_is_in_the_way(scene, at, stopped_by):
    run = scene(
        ".Ha#",
        "[actors.a]\nanchored = false\n[spells.x]\nknockback_yards = 3",
        f"gm place a {at}",
        "as mob cast x a",
    )
    assert run.one("pushed").stopped_by == stopped_by
