"""A spell as a list of effects. `H` casts, and the other letters are dummies."""

import pytest

from drypull_core.support.errors import BadInput
from tests.command import drypull

HERO = {"H": ("hamhock", 'template = "hamhock"\nai = "none"\nattack_damage = 0\nmax_mana = 500')}
THROWABLE = ["templates.dummy.anchored=false"]


def hurt(run, **fields):
    return [(each.target, each.amount) for each in run.all("damage", **fields)]


def test_each_effect_has_its_own_targets(arena):
    spell = """
    [spells.mixed.effects.hit]
    damage = 40
    [spells.mixed.effects.mend]
    to = "caster"
    heal = 100
    [spells.mixed.effects.mark]
    area = { radius_yards = 3, around = "caster" }
    aura = "stun"
    """
    run = arena("b.H....a", spell).play("gm set hamhock health=50", "as hamhock cast mixed a")
    assert run.one("cast_went").hits == ("a", "hamhock", "b")
    assert hurt(run) == [("a", 40)]
    assert run.one("heal").target == "hamhock"
    assert run.one("aura_applied").actor == "b"


def test_a_spells_own_keys_are_its_first_effect_and_one_target_takes_one_hit(arena):
    spell = "[spells.twice]\ndamage = 10\n[spells.twice.effects.more]\ndamage = 5"
    assert hurt(arena("Ha", spell).play("as hamhock cast twice a")) == [("a", 15)]


def test_a_cone_opens_towards_its_target_and_includes_its_edges(arena):
    spell = '[spells.breath]\narea = { shape = "cone", radius_yards = 5 }\ndamage = 1'
    run = arena("...c.b.. ........ d..H.a.. ........ ....e...", spell)
    run.play("as hamhock cast breath a")
    assert run.one("cast_went").hits == ("a", "b")
    assert [each.subject for each in run.all("why", reason="out_of_cone")] == ["c", "d", "e"]


def test_a_cone_may_open_behind(arena):
    spell = '[spells.tail]\narea = { shape = "cone", radius_yards = 5, behind = true }\ndamage = 1'
    assert hurt(arena("b.H.a", spell).play("as hamhock cast tail a")) == [("b", 1)]


def test_effects_with_one_area_draw_the_same_few_targets(arena):
    area = 'area = { radius_yards = 9, around = "caster", max_targets = 2 }'
    spell = f'[spells.few]\ntarget = "self"\n{area}\ndamage = 1\n'
    spell += f'[spells.few.effects.hold]\n{area}\naura = "stun"'
    run = arena("Habcde", spell).play("as hamhock cast few")
    assert len(hurt(run)) == 2
    assert [each.actor for each in run.all("aura_applied")] == [name for name, _ in hurt(run)]
    assert len(run.all("why", reason="too_many_targets")) == 3


def test_a_spot_moves_the_place_for_later_effects(arena):
    spell = """
    [spells.ahead.effects.aim]
    to = "nobody"
    spot = { origin = "caster", yards = 6 }
    [spells.ahead.effects.burst]
    area = { radius_yards = 1 }
    damage = 7
    """
    assert hurt(arena("H.a...b", spell).play("as hamhock cast ahead a")) == [("b", 7)]


def test_a_missile_lands_after_its_flight_though_its_caster_has_died(arena):
    spell = "[spells.orb]\nmissile_speed_yards = 5\ndamage = 9"
    run = arena("H.........a", spell).play("as hamhock cast orb a", "gm kill hamhock", "wait 3s")
    assert run.one("missile_launched").lands_ms == run.one("damage").ms == 2000


def test_a_missile_to_the_ground_hits_those_who_stood_there_when_it_was_cast(arena):
    spell = '[spells.bomb]\ntarget = "ground"\nmissile_speed_yards = 4\ndamage = 9\n'
    run = arena("H...a", spell + "area = { radius_yards = 1 }")
    run.play("as hamhock cast bomb 4 0", "wait 2s")
    assert run.one("area_hit").ms == run.one("damage").ms == 1000


VOID = """
[spells.void]
target = "ground"
area = { radius_yards = 2 }
lasts = true
aura = "void"
[auras.void]
harmful = true
duration_ms = 4000
damage = 5
"""


def test_a_lasting_area_ticks_by_its_own_clock_on_whoever_is_in_it(arena):
    run = arena("H...a....b", VOID).play("as hamhock cast void 4 0", "wait 1200ms")
    assert list(run.view.grounds) == [1]
    run.play("gm place a 9 0", "gm place b 5 0", "wait 5s")
    assert [each.ms for each in run.all("damage", target="a")] == [1000]
    assert [each.ms for each in run.all("damage", target="b")] == [2000, 3000, 4000]
    assert run.one("aura_removed", actor="a").ms == 1500
    assert run.one("ground_ended").ms == 4000


def test_a_lasting_area_outlasts_its_casters_death_but_not_its_leaving(arena):
    run = arena("H...a", VOID).play("as hamhock cast void 4 0", "gm kill hamhock", "wait 2s")
    run.play("gm despawn hamhock", "wait 3s")
    assert len(hurt(run)) == 2
    assert run.one("ground_ended").ms == 2000


def test_party_ai_steps_out_of_a_harmful_area(arena):
    cast = HERO | {"m": ("mage", 'template = "mage"')}
    run = arena("H......... .....m.... ..........", VOID, cast=cast)
    run.play("as hamhock cast void 5 1", "wait 4s")
    assert run.one("aura_removed", actor="mage").ms <= 1500


def test_an_aura_radiates_to_friends_until_its_carrier_loses_it(arena):
    spell = '[spells.banner]\ntarget = "self"\naura = "banner"\nradiates_yards = 3\n[auras.banner]'
    run = arena("ab...c", spell).play("as a cast banner", "wait 1s", "gm kill a")
    assert [each.actor for each in run.all("aura_applied")] == ["a", "b"]
    assert {each.actor for each in run.all("aura_removed", ms=1000)} == {"a", "b"}


def test_a_triggered_spell_is_instant_and_free_and_leaves_a_cast_alone(arena):
    spells = """
    [spells.slow]
    cast_ms = 3000
    mana = 400
    damage = 50
    [auras.throb]
    duration_ms = 1000
    trigger = { spell = "nova", by = "target" }
    [spells.nova]
    target = "self"
    cast_ms = 9000
    mana = 400
    area = { radius_yards = 3, around = "caster" }
    damage = 1
    """
    run = arena("Ha", spells, cast=HERO)
    run.play("gm aura hamhock throb", "as hamhock cast slow a", "wait 2s")
    assert run.actor("hamhock").cast.spell == "slow"
    run.play("wait 2s")
    assert [(each.ms, each.amount) for each in run.all("damage")] == [(1000, 1), (3000, 50)]
    assert run.actor("hamhock").mana == 100


def test_a_trigger_can_give_the_amount(arena):
    spells = '[spells.relay]\ntrigger = { spell = "zap", amount = 77 }\n[spells.zap]\ndamage = 1'
    assert hurt(arena("Ha", spells).play("as hamhock cast relay a")) == [("a", 77)]


def test_spells_that_trigger_one_another_come_to_a_stop(arena):
    run = arena("Ha", '[spells.echo]\ndamage = 1\ntrigger = { spell = "echo" }')
    run.play("as hamhock cast echo a")
    assert len(hurt(run)) == 13
    assert run.one("why", reason="endless_triggers")


def test_a_knock_back_follows_the_line_from_the_caster_up_to_a_wall(arena):
    spell = "[spells.kick]\nknockback_yards = 20"
    run = arena("H......# ..a....# .......# .......# .......# .......#", spell, sets=THROWABLE)
    pushed = run.play("as hamhock cast kick a").one("pushed")
    assert (pushed.end, pushed.stopped_by) == ((6, 3), "wall")


def test_a_dummy_is_not_thrown(arena):
    run = arena("Ha....", "[spells.kick]\nknockback_yards = 3").play("as hamhock cast kick a")
    assert run.one("why", about="push").reason == "anchored"


def test_a_pull_and_a_charge_end_beside_the_other(arena):
    spells = "[spells.grip]\npull = true\n[spells.rush]\ncharge = true"
    run = arena("b....H....a", spells, sets=THROWABLE)
    run.play("as hamhock cast grip a", "as hamhock cast rush b")
    assert (run.actor("a").at, run.actor("hamhock").at) == ((6, 0), (1, 0))


def test_a_teleport_puts_its_target_at_the_spells_place(arena):
    spell = '[spells.blink]\ntarget = "ground"\nto = "caster"\nteleport = true'
    assert arena("H....", spell).play("as hamhock cast blink 4 0").actor("hamhock").at == (4, 0)


def test_a_leech_heals_for_a_share_of_the_health_that_was_left(arena):
    run = arena("Ha", "[spells.sip]\ndamage = 100\nleech_factor = 0.5", sets=["actors.a.health=60"])
    assert run.play("as hamhock cast sip a").one("heal").amount == 30


def test_a_burn_hurts_for_the_mana_that_there_was(arena):
    run = arena("Ha", "[spells.burn]\nmana_drain = 100\nburn_factor = 2", sets=["actors.a.mana=30"])
    assert hurt(run.play("as hamhock cast burn a")) == [("a", 60)]
    assert run.actor("a").mana == 0


def test_an_amount_grows_with_the_casters_level_up_to_a_limit(arena):
    spell = (
        "[spells.zap]\ndamage = 50\ngrowth = { from_level = 10, per_level = 2, levels = [1, 15] }"
    )
    assert hurt(arena("Ha", spell).play("as hamhock cast zap a")) == [("a", 60)]


def test_an_interrupt_locks_the_school_of_what_it_broke(arena):
    spells = """
    [spells.kick]
    interrupt = true
    lockout_ms = 4000
    [spells.bolt]
    school = "fire"
    cast_ms = 2000
    [spells.chill]
    school = "frost"
    """
    run = arena("Ha", spells).play(
        "as hamhock cast bolt a", "as a cast kick hamhock", "wait 3950ms"
    )
    run.play("as hamhock cast bolt a", "as hamhock cast chill a", "wait 50ms")
    run.play("as hamhock cast bolt a")
    assert [each.reason for each in run.all("cast_failed")] == ["interrupted", "locked_out"]
    assert run.actor("hamhock").cast.spell == "bolt"


def test_a_spell_for_the_next_swing_takes_its_place(arena):
    run = arena("Ha", "[spells.maul]\nnext_swing = true\nweapon_factor = 2")
    run.play("as hamhock attack a", "as hamhock cast maul a", "wait 4s")
    assert [(e.ms, e.amount) for e in run.all("damage")] == [(0, 1000), (2000, 2000), (4000, 1000)]


def test_a_channel_that_holds_its_auras_takes_them_along_when_it_is_broken(arena):
    spell = '[spells.ray]\nchannel_ms = 5000\nchannel_holds_auras = true\naura = "ray"\n'
    run = arena("Ha", spell + "[auras.ray]\nduration_ms = 5000\ndamage = 5")
    run.play("as hamhock cast ray a", "wait 2500ms", "as hamhock stop", "wait 5s")
    assert [each.ms for each in run.all("damage")] == [1000, 2000]
    assert run.one("aura_removed").ms == 2500


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("min_range_yards = 3", "too_close"),
        ("target_needs = { health_pct = [0, 20] }", "target_unfit"),
        ("target_needs = { npc = true }", "target_unfit"),
        ('caster_needs = { aura = "stun" }', "caster_unfit"),
        ('dispel = { tags = ["magic"] }', "nothing_to_dispel"),
    ],
)
def test_a_cast_says_what_it_lacks(arena, keys, reason):
    run = arena("Ha", f"[spells.picky]\n{keys}").play("as hamhock cast picky a")
    assert run.one("cast_failed").reason == reason


def test_a_summon_appears_at_its_target_and_goes_when_its_time_is_up(arena):
    spell = '[spells.call]\nsummon = { template = "dummy", around = "target", lifetime_ms = 3000 }'
    run = arena("H.....a", spell).play("as hamhock cast call a", "wait 4s")
    assert run.one("spawned", actor="dummy_1").at == (6, 0)
    assert run.one("despawned").ms == 3000


def test_only_a_summon_that_ends_with_its_summoner_does(arena):
    spell = """
    [spells.call]
    target = "self"
    summon = { template = "dummy", ends_with_summoner = true }
    [spells.call.effects.lasting]
    summon = { template = "dummy" }
    """
    run = arena("H....", spell).play("as hamhock cast call", "gm kill hamhock", "wait 1s")
    assert run.one("despawned").actor == "dummy_1"


def test_a_run_says_when_it_reaches_what_is_not_modelled(arena):
    run = arena("Ha", '[spells.odd]\nunmodelled = "charm"').play("as hamhock cast odd a")
    assert run.one("why", reason="unmodelled").detail == "charm"


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ('[spells.x]\nlasts = true\naura = "stun"', "needs an `area`"),
        ('[spells.x]\naura = "stun"\naura_part = "slow"', "unknown part"),
        ('[auras.x]\nimmune_to = ["stunn"]', "stun"),
        ("[auras.x]\nproc_damage = 3", "need the aura's `proc`"),
        ('[spells.x.effects.y]\ntrigger = { spell = "nothing" }', "unknown spell"),
    ],
)
def test_keys_that_cannot_work_are_refused(arena, toml, words):
    with pytest.raises(BadInput, match=words):
        arena("Ha", toml)


def test_a_spell_that_does_not_provoke_starts_no_fight(arena):
    run = arena("Ha", "[spells.sly]\ndamage = 1\nprovokes = false").play("as a cast sly hamhock")
    assert hurt(run) == [("hamhock", 1)]
    assert not run.actor("hamhock").in_combat


def test_nobody_is_teleported_beyond_the_map(arena):
    spell = '[spells.away]\ntarget = "self"\nteleport = true\nspot.world = [0, {}]\n'
    sets = ["maps.arena.world_origin=[0, 0]"]
    near, far = (arena("H....", spell.format(west), sets=sets) for west in (-3, -50))
    assert near.play("as hamhock cast away").actor("hamhock").at == (3, 0)
    assert far.play("as hamhock cast away").one("why").reason == "unmodelled"


def test_show_leaves_out_the_rare_keys_that_have_their_defaults(tmp_path):
    (path := tmp_path / "more.toml").write_text("[spells.odd.effects.one]\nkill = true")
    shown = drypull("show", "stockade", "spells.odd", "--with", path).out
    assert "range_yards = 30" in shown
    assert shown.endswith("[spells.odd.effects.one]\nkill = true\n")
    assert "missile_speed_yards" not in shown
