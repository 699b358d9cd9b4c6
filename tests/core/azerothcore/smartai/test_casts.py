"""The actions that cast, and their flags. These pin our rules."""

import pytest

from tests.core.azerothcore.scenes import AURAS, Scene, creature, emotes, unit
from tests.smart_arena import GUIDE, MAGE, MARK, OGRE, SLOW_BOLT, ZAP, insert, row

SPAWN = "gm spawn creature_1 40 43"
PULL = f"gm threat {OGRE} hero"
WAVE = f"emote 1 {OGRE}"
NOD = f"emote 2 {OGRE}"
INTERRUPTING, TRIGGERED, UNLESS_AURA, FROM_RANGE = 0x1, 0x2, 0x20, 0x40
CASTER = "UPDATE creature_template SET unit_class = 8 WHERE entry = 1;"


def wave(action, target="self", **more):
    return row("emote_received 1", action, target, **more)


def ranged(most, least=0):
    cells = {
        "id": 7,
        "rangemin_1": least,
        "rangemin_2": least,
        "rangemax_1": most,
        "rangemax_2": most,
    }
    return (
        insert("spellrange_dbc", cells)
        + f"UPDATE spell_dbc SET RangeIndex = 7 WHERE ID IN ({ZAP}, {SLOW_BOLT});"
    )


def went(run):
    return [(each.caster, *each.hits) for each in run.all("cast_went")]


def reasons(run):
    return [reason for _, reason in run.whys()]


@pytest.mark.parametrize(
    ("action", "target", "casts"),
    [
        (f"cast {MARK}", "players_within 99", [(OGRE, "hero"), (OGRE, "ally")]),
        (f"cast {MARK} {UNLESS_AURA}", "players_within 99", [(OGRE, "hero")]),
        (f"custom_cast {MARK} {UNLESS_AURA}", "players_within 99", [(OGRE, "hero")]),
        (f"invoker_cast {MARK}", "self", [("hero", OGRE)]),
        (f"cross_cast {MARK} 0 19 2", "invoker", [(GUIDE, "hero")]),
    ],
)
def test_each_kind_of_cast_has_its_casters_and_targets(smart, action, target, casts):
    run = smart(wave(action, target)).play(
        SPAWN, "gm spawn creature_2 45 45", f"gm aura ally spell_{MARK}", WAVE
    )
    assert (went(run), len(run.targets()), run.whys()) == (casts, 1, [])


@pytest.mark.parametrize("action", ["cast", "invoker_cast"])
def test_a_limit_on_targets_draws_that_many(smart, action):
    assert (
        len(went(smart(wave(f"{action} {MARK} 0 0 1", "players_within 99")).play(SPAWN, WAVE))) == 1
    )


@pytest.mark.parametrize("action", ["cast", "custom_cast"])
def test_a_cast_that_is_skipped_for_its_aura_says_so(smart, action):
    run = smart(wave(f"{action} {MARK} {UNLESS_AURA}", "invoker")).play(SPAWN, WAVE, WAVE)
    assert (len(went(run)), reasons(run)) == (1, ["no_effect"])


def test_a_cast_may_need_two_enemies_or_a_target_with_mana(smart):
    run = smart(wave(f"cast {ZAP} 128", "victim")).play(SPAWN, PULL, WAVE)
    assert (went(run), reasons(run)) == ([], ["no_target"])
    assert went(run.play(f"gm threat {OGRE} ally", PULL, WAVE)) == [(OGRE, "hero")]
    run = smart(wave(f"cast {ZAP} 256", "invoker")).play(SPAWN, "gm set hero mana=0", WAVE)
    assert went(run.play("gm set hero mana=1 class=1", WAVE)) == []
    assert went(run.play("gm set hero class=8", WAVE)) == [(OGRE, "hero")]


def test_a_custom_cast_gives_its_own_points_and_keeps_the_spells_for_0(smart):
    run = smart(
        wave(f"custom_cast {ZAP} 0 77", "invoker"), wave(f"custom_cast {ZAP} 0 0 77", "invoker")
    )
    assert [each.amount for each in run.play(SPAWN, WAVE).all("damage")] == [77, 10]


@pytest.mark.parametrize("action", ["cast", "custom_cast"])
@pytest.mark.parametrize(("flags", "broken"), [(TRIGGERED, 0), (TRIGGERED | INTERRUPTING, 1)])
def test_only_the_flag_for_it_breaks_off_a_cast_under_way(smart, action, flags, broken):
    run = smart(
        wave(f"cast {SLOW_BOLT}", "invoker"), wave(f"{action} {ZAP} {flags}", "invoker")
    ).play(SPAWN, WAVE)
    assert (len(run.all("cast_failed")), len(went(run))) == (broken, 1)


@pytest.mark.parametrize(
    ("flags", "waived", "ms", "mana"),
    [(0, 0x84, 2000, 900), (2, 0, 0, 1000), (2, 0x4, 2000, 1000), (2, 0x80, 0, 900)],
)
def test_trigger_flags_say_what_a_triggered_cast_waives(smart, flags, waived, ms, mana):
    sql = CASTER + "UPDATE spell_dbc SET ManaCost = 100;"
    run = smart(wave(f"cast {SLOW_BOLT} {flags} {waived}", "invoker"), sql=sql).play(
        SPAWN, WAVE, "wait 2s"
    )
    assert (run.one("cast_went").ms, run.one("cast_went").mana) == (ms, mana)


@pytest.mark.parametrize(("waived", "casts"), [(0x10000, 1), (0x4, 0)])
def test_one_trigger_flag_waives_a_stun(smart, waived, casts):
    run = smart(wave(f"cast {ZAP} 2 {waived}", "invoker")).play(SPAWN, f"gm aura {OGRE} stun", WAVE)
    assert len(went(run)) == casts


@pytest.mark.parametrize(
    ("y", "reason"), [(50, "too_close"), (52, None), (62, None), (64, "out_of_range")]
)
def test_a_cast_needs_its_gap_within_the_spells_range(smart, y, reason):
    run = smart(wave(f"cast {ZAP}", "invoker"), sql=ranged(20, 8)).play(
        f"gm spawn creature_1 40 {y}", WAVE
    )
    assert (reasons(run), len(went(run))) == (([reason], 0) if reason else ([], 1))


@pytest.mark.parametrize(("flags", "y"), [(0, 43), (FROM_RANGE, 58), (0x400, 58)])
def test_a_caster_stands_off_five_yards_inside_its_spells_range(smart, flags, y):
    run = smart(wave(f"cast {ZAP} {flags}", "victim"), sql=ranged(20))
    assert run.play("gm spawn creature_1 40 70", PULL, "wait 5s").actor(OGRE).at == (40, y)


@pytest.mark.parametrize("action", ["cast", "custom_cast"])
def test_a_cast_from_range_sets_the_gap_when_it_is_out_of_range_and_closes_in_when_it_fails(
    smart, action
):
    sql = (
        CASTER
        + ranged(20)
        + "UPDATE spell_dbc SET ManaCost = 100;"
        + f"UPDATE spell_dbc SET RangeIndex = 6 WHERE ID = {SLOW_BOLT};"
    )
    rows = (
        row("emote_received 2", f"cast {SLOW_BOLT} {FROM_RANGE}", "victim"),
        wave(f"{action} {ZAP} {FROM_RANGE}", "victim"),
    )
    run = smart(*rows, sql=sql).play("gm spawn creature_1 40 70", PULL, "wait 1s")
    assert run.actor(OGRE).at == (40, 70)
    assert run.play(WAVE, "wait 3s").actor(OGRE).at == (40, 58)
    assert run.play(f"gm set {OGRE} mana=0", WAVE, "wait 3s").actor(OGRE).at == (40, 43)


def test_a_caster_that_is_silenced_in_its_main_spell_closes_in(smart):
    run = smart(
        wave(f"cast {SLOW_BOLT} {FROM_RANGE}", "victim"),
        sql=ranged(20) + "UPDATE spell_dbc SET PreventionType = 1;",
        toml="[auras.hush]\nsilences = true\n",
    )
    run.play("gm spawn creature_1 40 55", PULL, WAVE, f"gm aura {OGRE} stun 100ms", "wait 1s")
    assert run.actor(OGRE).at == (40, 55)
    assert run.play(WAVE, f"gm aura {OGRE} hush", "wait 3s").actor(OGRE).at == (40, 43)


@pytest.mark.parametrize(("flags", "chases"), [(0, False), (0x200, True)])
def test_a_cast_with_no_sight_may_switch_chasing_back_on(smart, flags, chases):
    run = smart(
        wave(f"cast {ZAP} {flags}", "victim"), row("respawn", "combat_movement 0"), wall={(40, 50)}
    )
    run.play("gm spawn creature_1 40 55", PULL, WAVE, "wait 100ms")
    assert reasons(run) == ["no_sight"]
    assert bool(run.play("wait 1s").all("moved")) == chases


@pytest.mark.parametrize(
    ("line", "y"), [("", 57.889), (f"gm set {OGRE} mana=100", 43), (f"gm aura {OGRE} hush", 43)]
)
def test_a_caster_with_mana_to_spare_backs_out_of_a_rooted_victims_reach(smart, line, y):
    """It wants 5 + 5 yd, so it goes to 1 + 5 + 10, and 1.9 more between the centres."""
    run = smart(
        wave(f"cast {ZAP}", "victim"),
        sql=CASTER + ranged(20),
        toml="[auras.hush]\nsilences = true\n",
    )
    run.play(SPAWN, PULL, line, "gm aura hero freeze 9s", WAVE, "wait 5s")
    assert run.world.actors[OGRE].exact == pytest.approx((40, y))


def test_auras_are_added_and_removed_by_spell_or_all_and_a_charge_is_no_stack(smart):
    actions = f"add_aura {MARK}", f"remove_aura {MARK} 1", f"remove_aura {MARK}", "remove_aura"
    rows = [row(f"emote_received {n}", each) for n, each in enumerate(actions, 1)]
    run = smart(*rows, sql="UPDATE spell_dbc SET CumulativeAura = 5;").play(
        SPAWN, f"gm aura {OGRE} freeze", WAVE, WAVE, WAVE, NOD
    )
    assert (run.actor(OGRE).auras[f"spell_{MARK}"].stacks, len(run.targets())) == (3, 3)
    assert list(run.play(f"emote 3 {OGRE}").actor(OGRE).auras) == ["freeze"]
    assert not run.play(f"emote 4 {OGRE}").actor(OGRE).auras


@pytest.mark.parametrize(("spell", "broken"), [(0, True), (SLOW_BOLT, True), (ZAP, False)])
def test_an_interrupt_may_name_its_spell(smart, spell, broken):
    run = smart(wave(f"interrupt 0 {spell}", "invoker")).play(
        SPAWN, f"cast spell_{SLOW_BOLT} {OGRE}", WAVE
    )
    assert (run.actor("hero").cast is None) == broken


def test_an_immunity_is_given_and_taken(smart):
    run = smart(wave("add_immunity 2 0 4"), row("emote_received 2", "remove_immunity 2 0 4"))
    zap = f"cast spell_{ZAP} {OGRE}\nwait 2s"
    assert [each.hits for each in run.play(SPAWN, WAVE, zap, NOD, zap).all("cast_went")] == [
        (),
        (OGRE,),
    ]


# A mage's casts, worked out from the server's `SmartScript::ProcessAction`. Each of these spells
# costs 200 mana. Bodies reach 1.5 yd, so a gap is 3 yd less than the distance between the centres.

BOLT, SHOT, STAB, JAB, DART = range(11, 16)
ROOTED_MAGE = "creature_11_1"


def spell(number, least, most):
    reach = {"rangemin_1": least, "rangemin_2": least, "rangemax_1": most, "rangemax_2": most}
    cells = {"rangeindex": number, "castingtimeindex": 1, "effect_1": 2, "implicittargeta_1": 6}
    return insert("spellrange_dbc", {"id": number} | reach) + insert(
        "spell_dbc", {"id": number, "manacost": 200, "schoolmask": 4} | cells
    )


scene = Scene(
    sql=spell(BOLT, 0, 20)
    + spell(SHOT, 8, 30)
    + spell(STAB, 0, 5)
    + spell(JAB, 0, 4)
    + spell(DART, 0, 6)
    + creature(11, unit_class=8)
    + creature(12, unit_class=8)
    + insert("creature_template_movement", {"creatureid": 11, "rooted": 1}),
    toml=AURAS,
    wall={(30, 40)},
)


def order(action, target="invoker", of=3, source=0):
    """Return the line that sets off a row, whose link plays an emote at the hero."""
    own = sum((each["entryorguid"], each["source_type"]) == (of, source) for each in scene.rows)
    line = scene.order(action, target, of=of, source=source, link=own + 1)
    scene.rows.append(row("link", "emote 1", "invoker", of=of, source=source))
    return line


AT_HERO = {each: order(f"cast {each}") for each in (BOLT, SHOT, STAB, DART, SLOW_BOLT)}
FROM_AFAR = {each: order(f"custom_cast {each} {FROM_RANGE}") for each in (BOLT, JAB)}
PLAIN_CUSTOM, AT_BOTH = order(f"custom_cast {BOLT}"), order(f"cast {BOLT}", "players_within 99")
UNLESS_MARKED = order(f"cast {MARK} {UNLESS_AURA}")
AT_GUIDE = order(f"cast {BOLT}", "closest_creature 2")
AT_DOOR = [order(f"{each} {MARK}", "closest_object 1") for each in ("invoker_cast", "add_aura")]
FLEE, ROOT_GUIDE = order("flee 5000", "self"), order("set_root 1", "closest_creature 2")
WAIVING = {flags: order(f"cast {BOLT} {TRIGGERED} {flags}") for flags in (0x4, 0x10000)}
GUIDE_CASTS = order(f"cross_cast {SLOW_BOLT} 0 19 1", "invoker")
OGRE_WALKS = order("move_to", "invoker", of=1)
DOOR_CASTS = {each: order(f"cast {each}", of=1, source=1) for each in (SLOW_BOLT, BOLT)}
ROOTED_CASTS = {each: order(f"cast {each} {0x200}", of=11) for each in (BOLT, SHOT)}
ALL_MARKED = [order(f"{each} {MARK} {TRIGGERED}") for each in ("cast", "custom_cast")]
WARY = order(f"cast {BOLT} {FROM_RANGE}", of=12)
ROOTED_STAYS = order("combat_movement 0", of=11)
FIGHT, FREEZE = f"gm threat {MAGE} hero", "gm aura hero freeze 9s"


def mage(y, *lines):
    return scene.play(f"gm spawn creature_3 40 {y}", *lines)


@pytest.mark.parametrize(("y", "held"), [(50, ["too_close"]), (51, [])])
def test_a_cast_may_be_from_just_its_least_range(y, held):
    assert reasons(mage(y, AT_HERO[SHOT])) == held


def test_a_cast_that_is_lost_to_another_counts_as_done_and_runs_its_link(smart):
    rows = wave(f"cast {SLOW_BOLT}", "invoker", link=1), row("link", "emote 1")
    run = smart(*rows, toml="[rules.creatures]\nfinish_casts = true\n").play(SPAWN, WAVE, WAVE)
    assert (len(emotes(run)), run.one("why").reason, run.one("why").detail) == (
        2,
        "casting",
        "Slow Bolt",
    )


def test_one_cast_that_goes_among_several_is_enough_for_the_link():
    run = mage(50, AT_BOTH)
    assert (went(run), len(emotes(run)), run.whys()) == ([(MAGE, "hero")], 1, [])


def test_a_cast_that_is_skipped_still_runs_its_link():
    assert len(emotes(mage(50, f"gm aura hero spell_{MARK}", UNLESS_MARKED))) == 1


@pytest.mark.parametrize("line", AT_DOOR)
def test_an_object_is_given_no_aura(line):
    assert not mage(50, "gm spawn object_1 41 50", line).actor("object_1_1").auras


def test_an_objects_cast_is_instant():
    run = scene.play("gm spawn object_1 40 50", DOOR_CASTS[SLOW_BOLT])
    assert went(run) == [("object_1_1", "hero")]


def test_an_objects_cast_that_fails_says_why_and_still_runs_its_link():
    run = scene.play("gm spawn object_1 40 70", DOOR_CASTS[BOLT])
    assert (reasons(run), len(emotes(run))) == (["out_of_range"], 1)


@pytest.mark.parametrize(("waived", "held"), [(0x4, ["feared"]), (0x10000, [])])
def test_one_that_runs_away_casts_only_what_waives_crowd_control(waived, held):
    assert reasons(mage(50, FLEE, WAIVING[waived])) == held


def test_a_cast_that_another_has_it_make_stops_a_creature_on_its_way():
    run = mage(50, "gm spawn creature_1 60 40", OGRE_WALKS, "wait 1s", GUIDE_CASTS, "wait 1s")
    assert run.actor(OGRE).at == (53, 40)


@pytest.mark.parametrize(
    ("y", "lines", "yards"),
    [
        (50, [FROM_AFAR[BOLT]], 15),
        (70, [FROM_AFAR[JAB]], 0),
        (70, [PLAIN_CUSTOM], 0),
        (70, [AT_HERO[BOLT]], 0),
        (50, [FROM_AFAR[BOLT], AT_HERO[SHOT]], 0),
        (50, [FROM_AFAR[BOLT], f"gm set {MAGE} mana=0", FROM_AFAR[BOLT]], 0),
    ],
)
def test_the_gap_that_it_keeps_follows_its_last_cast_from_range_or_from_too_near(y, lines, yards):
    assert unit(mage(y, *lines), MAGE).chase_yards == yards


def test_one_without_sight_says_so_and_not_that_it_is_out_of_range():
    assert reasons(scene.play("gm spawn creature_3 5 40", AT_HERO[BOLT])) == ["no_sight"]


def test_one_that_can_never_walk_does_not_switch_chasing_on_for_want_of_sight():
    run = scene.play("gm spawn creature_11 25 40", ROOTED_STAYS, ROOTED_CASTS[BOLT])
    assert (reasons(run), unit(run, ROOTED_MAGE).chases) == (["no_sight"], False)


@pytest.mark.parametrize(
    ("y", "cast", "mana", "backs_away"),
    [
        (48, BOLT, 1000, True),
        (49, BOLT, 1000, False),
        (43, BOLT, 201, True),
        (43, BOLT, 200, False),
        (43, SLOW_BOLT, 101, True),
        (43, SLOW_BOLT, 100, False),
        (43, STAB, 1000, False),
        (43, DART, 1000, True),
    ],
)
def test_it_holds_a_ranged_cast_at_one_rooted_within_5_yards_if_it_has_mana_to_spare(
    y, cast, mana, backs_away
):
    run = mage(y, f"gm set {MAGE} mana={mana}", FREEZE, AT_HERO[cast])
    assert reasons(run) == ["too_close"] * backs_away


@pytest.mark.parametrize(("root", "held"), [("", []), (ROOT_GUIDE, ["too_close"])])
def test_a_creature_that_a_script_has_rooted_counts_as_rooted(root, held):
    sides = "gm spawn creature_2 41 50", f'gm set {GUIDE} team="party"'
    assert reasons(mage(50, *sides, root, AT_GUIDE)) == held


@pytest.mark.parametrize(("y", "cast", "gap"), [(44, BOLT, 15), (43, SHOT, 19), (43, DART, 12)])
def test_it_backs_away_to_5_yards_beyond_the_least_range_but_by_no_more_than_the_most(y, cast, gap):
    """The server adds 1 yd and the melee range of 5 to that."""
    run = mage(y, FIGHT, FREEZE, AT_HERO[cast], "wait 3s")
    assert unit(run, MAGE).chase_yards == pytest.approx(gap)


@pytest.mark.parametrize("line", ALL_MARKED)
def test_without_the_flag_for_that_an_aura_on_the_target_skips_no_cast(line):
    assert went(mage(50, f"gm aura hero spell_{MARK}", line)) == [(MAGE, "hero")]


def test_a_cast_from_range_that_fails_for_want_of_mana_gives_up_the_whole_gap():
    run = scene.play("gm spawn creature_12 40 50", "gm set creature_12_1 mana=0", WARY)
    assert unit(run, "creature_12_1").chase_yards == 0
