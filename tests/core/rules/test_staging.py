import pytest

from drypull_core.support.errors import BadInput
from tests import smart_arena


def test_spawned_actors_are_numbered_by_template(arena):
    run = arena("a..").play("gm spawn dummy 1 0", "gm spawn dummy 2 0", "gm despawn dummy_1")
    assert list(run.play("gm spawn dummy 1 0").view.actors) == ["a", "dummy_2", "dummy_3"]


def test_naming_an_actor_who_has_not_spawned_is_refused(arena):
    assert arena("a").play("gm kill dummy_1").one("refused").reason == "unknown_name"


def test_placing_on_a_wall_names_the_nearest_free_field(arena):
    refused = arena("a.##.").play("gm place a 3 0").one("refused")
    assert (refused.reason, refused.detail) == ("blocked", "3,0; the nearest free one is 4,0")


def test_set_changes_visible_keys_and_keeps_health_within_its_pool(arena):
    run = arena("a").play('gm set a max_health=50 class=4 copper=7 name="Sir A" faction=horde')
    run.play('expect actor a health=50 class=4 copper=7 name="Sir A" faction=horde')
    run.play("gm set a health=80", "expect actor a health=80 max_health=80")


def test_changing_sides_ends_the_fight(arena):
    run = arena("Ha").play("as hamhock attack a", "gm set a team=enemy", "wait 3s")
    assert (len(run.all("damage")), run.actor("hamhock").in_combat) == (1, False)


def test_config_changes_spells_and_living_actors(arena):
    run = arena("H.ab").play(
        "gm config spells.chain_lightning.chain.factor=0.5 actors.hamhock.attack_damage=200",
        "as hamhock cast chain_lightning a",
        "wait 2s",
    )
    assert [each.amount for each in run.all("damage")] == [270, 135]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gm set a helth=1", "did you mean 'health'"),
        ("gm set a level=high", "expected a whole number"),
        ("gm set a ai=tnak", "did you mean 'tank'"),
        ("gm config rules.gcd=1", "did you mean 'gcd_ms'"),
        ("gm config spells.frostblot.mana=1", "did you mean 'frostbolt'"),
        ("gm config maps.arena.rows=.", "cannot change while the world runs"),
    ],
)
def test_a_bad_key_is_bad_input_before_anything_runs(arena, line, cause):
    with pytest.raises(BadInput, match=cause):
        arena("a").play(line)


def test_new_attack_damage_starts_and_stops_the_swings_of_an_attack_under_way(arena):
    run = arena("Ha", player="a").play("attack hamhock", "wait 1s", "gm set a attack_damage=50")
    run.play("wait 2s", "gm set a attack_damage=0", "wait 4s")
    assert [each.ms for each in run.all("swung")] == [1000, 3000]
    assert run.one("why", about="swing").reason == "no_attack"


def test_rows_gained_in_a_fight_start_their_clocks(arena):
    run = arena("Ha").play(
        "gm threat hamhock a", "wait 2s", "gm set hamhock ai=creature", "wait 1s"
    )
    assert run.one("cast_started", spell="chain_lightning").ms == 3000
    run.play('gm set hamhock ai_rows.late={first_ms=500,say="Late"}', "wait 1s")
    assert run.one("said", text="Late").ms == 3500


def test_a_creature_that_loses_its_ai_while_evading_can_be_hurt_again(arena):
    run = arena("Hab").play("gm set hamhock ai=creature", "gm threat hamhock a", "gm kill a")
    run.play("expect evaded", "gm set hamhock ai=none", "gm hit hamhock 5")
    assert run.one("damage", target="hamhock").amount == 5


def test_set_announces_only_what_has_changed(yard):
    changed = yard("a", "", "gm set a level=30").one("changed")
    assert (changed.key, changed.value) == ("level", 30)


def test_setting_another_key_does_not_bring_back_the_mana_of_the_start(yard):
    toml = '[actors.a]\nmana = 100\n[spells.x]\ntarget = "self"\nmana = 30'
    assert yard("a", toml, "as a cast x", "gm set a level=30").actor("a").mana == 70


def test_placing_an_idle_creature_moves_its_home(yard):
    run = yard("W..a", "", "gm place wolf 2 0", "gm threat wolf a", "gm kill a", "wait 1s")
    assert run.actor("wolf").at == (2, 0)


def test_placing_on_a_map_with_no_floor_names_no_free_field(yard):
    run = yard("a", "", "gm terrain far 0 0 7 0 wall", "gm place a 1 0 far")
    assert (run.one("refused").reason, run.one("refused").detail) == ("blocked", "1,0")


def test_a_staged_kill_has_no_killer(yard):
    assert yard("Ha", "", "gm kill mob", player="a").one("died").killer is None


def test_the_player_is_the_killer_of_a_servers_creature(tmp_path):
    run = smart_arena.start(tmp_path, sql=smart_arena.spawn("creature", 1, 1, (45, 40)))
    assert run.play("gm kill creature_1").one("died").killer == "hero"


@pytest.mark.parametrize(("by_caster", "source"), [("false", None), ("true", "a")])
def test_a_staged_aura_is_its_bearers_own_where_auras_go_by_caster(yard, by_caster, source):
    run = yard("a", f"[rules.auras]\nby_caster = {by_caster}", "gm aura a glow")
    assert run.one("aura_applied").source == source


@pytest.mark.parametrize(("time", "reached"), [("", ["a", "b"]), ("5s", ["a"])])
def test_it_then_radiates_as_its_spell_does_unless_it_is_given_a_time(yard, time, reached):
    toml = '[rules.auras]\nby_caster = true\n[spells.glow]\ntarget = "self"\n'
    toml += 'effects.y.heal = 1\neffects.z = { aura = "glow", radiates_yards = 5 }'
    run = yard("ab", toml, f"gm aura a glow {time}")
    assert ([each.actor for each in run.all("aura_applied")], run.all("heal")) == (reached, [])
