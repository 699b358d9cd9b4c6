"""Stacks, shields, immunities, crowd control, procs and dispels."""

import pickle

import pytest

ZAPS = (
    '[spells.zap]\nschool = "fire"\ndamage = 100\n[spells.jolt]\nschool = "nature"\ndamage = 100\n'
)


def amounts(run, **fields):
    return [each.amount for each in run.all("damage", **fields)]


def test_stacks_multiply_the_damage_and_leave_its_ticks_in_time(arena):
    run = arena("a", "[auras.rot]\nduration_ms = 2000\ndamage = 10\nmax_stacks = 2")
    run.play("gm aura a rot", "wait 1500ms", "gm aura a rot", "gm aura a rot", "wait 5s")
    assert [each.stacks for each in run.all("aura_applied")] == [1, 2, 2]
    assert [(e.ms, e.amount) for e in run.all("damage")] == [(1000, 10), (2000, 20), (3000, 20)]
    assert run.one("aura_removed").ms == 3500


def test_each_part_ticks_in_its_own_time(arena):
    aura = (
        "[auras.two]\nduration_ms = 3000\ndamage = 1\nparts.slow = { tick_ms = 1500, damage = 9 }"
    )
    run = arena("a", aura).play("gm aura a two", "wait 4s")
    ticks = [(1000, 1), (1500, 9), (2000, 1), (3000, 1), (3000, 9)]
    assert [(each.ms, each.amount) for each in run.all("damage")] == ticks


@pytest.mark.parametrize(
    ("casters", "ticks", "ends_ms"),
    [("share", 2, [2500]), ("separate", 4, [2000, 2500]), ("replace", 2, [500, 2500])],
)
def test_a_second_caster(arena, casters, ticks, ends_ms):
    toml = '[spells.rot]\naura = "rot"\n[auras.rot]\nduration_ms = 2000\ndamage = 1\n'
    run = arena("aHb", f'{toml}casters = "{casters}"')
    run.play("as a cast rot hamhock", "wait 500ms", "as b cast rot hamhock", "wait 100ms")
    assert len(run.actor("hamhock").auras["rot"].others) == (casters == "separate")
    run.play("wait 3s")
    assert len(amounts(run)) == ticks
    assert [each.ms for each in run.all("aura_removed")] == ends_ms


def test_a_shield_soaks_up_its_schools_until_it_is_spent(arena):
    run = arena("Ha", ZAPS + '[auras.shell]\nabsorb = 150\nschools = ["fire"]')
    run.play("gm aura a shell", "as hamhock cast zap a", "as hamhock cast jolt a")
    assert run.actor("a").auras["shell"].absorb == 50
    run.play("as hamhock cast zap a")
    assert [(e.amount, e.absorbed) for e in run.all("damage")] == [(0, 100), (100, 0), (50, 50)]
    assert not run.actor("a").auras


def test_a_change_to_damage_covers_only_its_schools(arena):
    run = arena("Ha", ZAPS + '[auras.ward]\ndamage_taken_pct = -50\nschools = ["fire"]')
    run.play("gm aura a ward", "as hamhock cast zap a", "as hamhock cast jolt a")
    assert amounts(run) == [50, 100]


def test_the_immune_are_not_hit_and_the_log_says_to_what(arena):
    run = arena("Ha", ZAPS + '[auras.proof]\nimmune_to = ["fire"]')
    run.play("gm aura a proof", "as hamhock cast zap a", "as hamhock cast jolt a")
    assert [each.hits for each in run.all("cast_went")] == [(), ("a",)]
    assert "fire" in run.one("why", reason="immune").detail


def test_one_who_is_immune_to_stuns_still_takes_the_damage(arena):
    spell = '[spells.bash]\ndamage = 5\naura = "stun"'
    run = arena("Ha", spell, sets=['actors.a.immune_to=["stun"]']).play("as hamhock cast bash a")
    assert amounts(run) == [5]
    assert run.one("why", about="aura").reason == "immune"
    assert not run.actor("a").auras


def test_a_reflected_spell_hits_its_caster(arena):
    run = arena("Ha", ZAPS + "[auras.mirror]\nreflect_pct = 100")
    assert run.play("gm aura a mirror", "as hamhock cast zap a").one("damage").target == "hamhock"


def test_silence_breaks_and_holds_back_only_what_it_prevents(arena):
    toml = """
    [auras.hush]
    silences = true
    [spells.bolt]
    cast_ms = 2000
    [spells.shove]
    prevented_by = "pacify"
    damage = 1
    """
    run = arena("Ha", toml).play("as hamhock cast bolt a", "gm aura hamhock hush")
    run.play("as hamhock cast bolt a", "as hamhock cast shove a")
    assert [each.reason for each in run.all("cast_failed")] == ["interrupted", "silenced"]
    assert amounts(run) == [1]


def test_the_feared_run_from_the_source_and_obey_no_order(arena):
    toml = '[spells.boo]\naura = "fear"\n[auras.fear]\nduration_ms = 1000\nfears = true'
    run = arena("aH" + "." * 20, toml).play("as a cast boo hamhock", "as hamhock move 0 0")
    assert run.one("refused").reason == "feared"
    # A step of a yard takes 150 ms, from the tick after the cast.
    assert run.play("wait 3s").actor("hamhock").at == (8, 0)


def test_damage_ends_an_aura_that_it_breaks(arena):
    run = arena("a", '[auras.sleep]\nstuns = true\nends_on = ["damage"]')
    assert not run.play("gm aura a sleep", "gm hit a 1").actor("a").auras


def test_a_dispel_takes_one_stack_and_only_from_the_right_side(arena):
    toml = """
    [spells.purge]
    gcd = false
    dispel = { tags = ["magic"] }
    [auras.charm]
    tags = ["magic"]
    max_stacks = 3
    [auras.hex]
    tags = ["magic"]
    harmful = true
    """
    run = arena("Ha", toml).play("gm aura a hex", "gm aura a charm", "gm aura a charm")
    assert run.play("as hamhock cast purge a").actor("a").auras["charm"].stacks == 1
    assert list(run.play("as hamhock cast purge a").actor("a").auras) == ["hex"]


def test_a_proc_answers_swings_until_its_charges_are_spent(arena):
    aura = '[auras.spikes]\nproc = { taking = ["swing"], charges = 2 }\nproc_damage = 7'
    run = arena("Ha", aura).play("gm aura a spikes", "as hamhock attack a", "wait 5s")
    assert amounts(run, target="hamhock") == [7, 7]
    assert run.one("aura_removed").ms == 2000


def test_an_aura_casts_a_spell_as_it_ends_but_not_when_its_bearer_dies(arena):
    toml = """
    [auras.bomb]
    duration_ms = 1000
    end_triggers.blast = { spell = "blast", by = "target" }
    [spells.blast]
    target = "self"
    damage = 50
    """
    run = arena("ab", toml).play("gm aura a bomb", "gm aura b bomb", "gm kill b", "wait 2s")
    assert (run.one("damage").target, run.one("damage").ms) == ("a", 1000)


def test_more_full_health_keeps_the_share_and_is_given_back(arena):
    run = arena("a", "[auras.grown]\nduration_ms = 1000\nmax_health_pct = 100")
    run.play("gm set a max_health=100 health=40", "gm aura a grown")
    assert (run.actor("a").health, run.actor("a").max_health) == (80, 200)
    run.play("wait 1s")
    assert (run.actor("a").health, run.actor("a").max_health) == (40, 100)


def test_a_taunt_holds_a_creature_only_while_it_lasts(arena):
    toml = '[spells.jeer]\naura = "jeer"\n[auras.jeer]\nduration_ms = 1000\ntaunts = true\n' + ZAPS
    run = arena("aHb", toml, sets=['actors.hamhock.ai="creature"', "actors.hamhock.aggro_yards=0"])
    run.play("as a cast zap hamhock", "wait 500ms", "as b cast jeer hamhock", "wait 900ms")
    assert run.actor("hamhock").target == "b"
    assert run.play("wait 500ms").actor("hamhock").target == "a"


def test_swing_haste_leaves_casts_alone(arena):
    run = arena("Ha", "[auras.frenzy]\nswing_haste_pct = 100").play("gm aura hamhock frenzy")
    run.play("as hamhock attack a", "as hamhock cast chain_lightning a")
    assert run.one("swung").next_ms == 1000
    assert run.one("cast_started").cast_ms == 2000


def test_a_world_with_areas_missiles_and_copies_can_be_pickled(arena):
    toml = """
    [spells.void]
    missile_speed_yards = 10
    area = { radius_yards = 2 }
    lasts = true
    aura = "stun"
    """
    run = arena("H...a", toml).play("as hamhock cast void a", "wait 1s", "as hamhock cast void a")
    assert pickle.loads(pickle.dumps(run.world)).view() == run.world.view()
