"""What turns a cast down, and the words that say so. `H` casts, and the others are dummies."""

import pytest

CASTER = 'team = "enemy"\nai = "none"\nmax_health = 1000\nmax_mana = 500\nattack_damage = 10'
CAST = {"H": ("mob", CASTER)}
AURAS = "".join(
    f"[auras.{key}]\n{key} = true\n"
    for key in ("stuns", "fears", "confuses", "pacifies", "silences")
)
SIZED = "[rules.range]\nreach_yards = 1.5\nareas_gain_reach = true\n"


@pytest.fixture
def duel(arena):
    """Start with the spell `x`, which has these keys."""

    def start(keys, *lines, picture="Ha", toml=""):
        run = arena(
            picture, f"{AURAS}{toml}\n[spells.x]\n{keys}", cast=CAST, include=("pack:base",)
        )
        return run.play(*lines)

    return start


def outcome(run, line="as mob cast x a"):
    """Cast, and return the reason and detail of the failure, if there is one."""
    seen = len(run.all("cast_failed"))
    failures = run.play(line).all("cast_failed")[seen:]
    return f"{failures[0].reason}: {failures[0].detail}".rstrip(": ") if failures else None


@pytest.mark.parametrize(
    ("aura", "state"), [("stuns", "stunned"), ("fears", "feared"), ("confuses", "confused")]
)
def test_crowd_control_stops_all_but_a_spell_that_is_usable_in_it(duel, aura, state):
    assert outcome(duel("", f"gm aura mob {aura}")) == state
    assert outcome(duel(f'usable_while = ["{state}"]', f"gm aura mob {aura}")) is None
    run = duel("cast_ms = 1000", "as mob cast x a", f"gm aura mob {aura}")
    assert run.one("cast_failed").detail == state


def test_the_dead_cast_only_what_is_usable_while_dead(duel):
    assert outcome(duel("", "gm kill mob")) == "caster_dead"
    run = duel('usable_while = ["dead"]\ndamage = 1', "gm kill mob", "as mob cast x a")
    assert (run.one("cast_went").in_passing, run.one("damage").amount) == (True, 1)


def test_pacify_stops_only_what_it_prevents(duel):
    assert outcome(duel('prevented_by = "pacify"', "gm aura mob pacifies")) == "pacified"
    assert outcome(duel('prevented_by = "pacify"')) is None
    assert outcome(duel("", "gm aura mob pacifies")) is None


def test_silence_leaves_a_cast_that_it_does_not_prevent(duel):
    assert (
        duel('prevented_by = "nothing"\ncast_ms = 1000', "as mob cast x a", "gm aura mob silences")
        .actor("mob")
        .cast
    )


@pytest.mark.parametrize(
    ("needs", "line", "words"),
    [
        ('aura = "freeze"', "gm aura a freeze", "lacks freeze"),
        ('tags = ["stun", "root"]', "gm aura a stuns", "has no aura of stun or root"),
        ("health_pct = [0, 20]", "gm set a health=20000", "is not at 0 to 20% health"),
        ("npc = true", "gm set a npc=true", "is a player"),
        (
            'creature_types = ["undead"]',
            'gm set a creature_type="undead"',
            "is humanoid, not undead",
        ),
        ('creature_types = ["undead"]', "gm set a npc=true", "is humanoid, not undead"),
        ('facing = "caster"', "as a attack mob", "faces away"),
    ],
)
def test_a_target_gains_what_the_spell_needs(duel, needs, line, words):
    run = duel(f"target_needs = {{ {needs} }}", "as a move 2 0", picture="Ha.")
    assert outcome(run) == f"target_unfit: A {words}"
    assert outcome(run.play(line)) is None


@pytest.mark.parametrize(
    ("needs", "line", "words"),
    [
        ('no_aura = "freeze"', "gm aura a freeze", "has freeze"),
        ('no_tags = ["magic", "stun"]', "gm aura a stuns", "has an aura of stun"),
        ("health_pct = [100, 100]", "gm hit a 1", "is not at 100 to 100% health"),
        ("npc = false", "gm set a npc=true", "is an NPC"),
        ("out_of_combat = true", "gm threat mob a", "is in combat"),
        ('facing = "away"', "as a attack mob", "faces the caster"),
    ],
)
def test_a_target_loses_what_the_spell_needs(duel, needs, line, words):
    run = duel(f"provokes = false\ntarget_needs = {{ {needs} }}", "as a move 2 0", picture="Ha.")
    assert outcome(run) is None
    assert outcome(run.play(line)) == f"target_unfit: A {words}"


def test_a_spell_may_need_someone_other_than_its_caster_or_a_fit_caster(duel):
    run = duel('target = "any"\ntarget_needs = { not_caster = true }')
    assert (outcome(run), outcome(run, "gm despawn a\nas mob cast x")) == (
        None,
        "target_unfit: Mob is the caster",
    )
    assert outcome(duel('caster_needs = { aura = "freeze" }')) == "caster_unfit: Mob lacks freeze"
    assert outcome(duel('caster_needs = { facing = "away" }')) is None


@pytest.mark.parametrize(
    ("keys", "lines", "mana", "health"),
    [
        ("mana = 10\nmana_pct = 10", [], 440, 1000),
        ("mana_pct = 10", ["gm set mob base_mana=200"], 480, 1000),
        ('mana_pct = 10\npaid_in = "health"', [], 500, 900),
        ('mana = 999\npaid_in = "health"', ["gm set mob max_mana=0"], 0, 1),
        ('mana = 100\nschool = "fire"', ["gm aura mob cheap"], 425, 1000),
        ("mana = 100", ["gm aura mob cheap"], 400, 1000),
        ('mana = 100\npaid_in = "other"', ["gm set mob npc=false"], 500, 1000),
        ("mana = 100", ["gm set mob max_mana=0"], 0, 1000),
    ],
)
def test_what_a_spell_costs(duel, keys, lines, mana, health):
    run = duel(keys, *lines, toml='[auras.cheap]\ncost_pct = -25\nschools = ["fire"]')
    assert (outcome(run), run.actor("mob").mana, run.actor("mob").health) == (None, mana, health)


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ("mana_pct = 101", "", "needs 505, has 500"),
        ('mana = 1000\npaid_in = "health"', "", "needs 1000, has 1000 health"),
        ('mana = 1\npaid_in = "other"', "", "needs 1, has no such power"),
        (
            "mana = 1",
            "gm set mob max_mana=0\ngm config rules.creatures.free_without_mana=false",
            "needs 1, has 0",
        ),
    ],
)
def test_a_cost_that_cannot_be_paid(duel, keys, line, words):
    assert outcome(duel(keys, line)) == f"no_power: {words}"


def test_a_groups_cooldown_holds_back_its_other_spells(duel):
    other = '[spells.y]\ncooldown_group = "g"\n[spells.z]\n'
    run = duel(
        'cooldown_group = "g"\ngroup_cooldown_ms = 2000\ncooldown_ms = 3000',
        "as mob cast x a",
        "wait 1s",
        toml=other,
    )
    assert [outcome(run, f"as mob cast {key} a") for key in "xyz"] == [
        "not_ready: 2s of cooldown left", "not_ready: 1s of cooldown left", None,
    ]  # fmt: skip
    assert outcome(run.play("wait 1s"), "as mob cast y a") is None


def test_a_spell_may_have_its_own_global_cooldown_or_none(duel):
    run = duel(
        "gcd_ms = 500",
        "as a cast x mob",
        "wait 100ms",
        toml="[spells.y]\ngcd = false\ncooldown_ms = 200",
    )
    assert outcome(run, "as a cast x mob") == "not_ready: 400ms of global cooldown left"
    assert outcome(run, "as a cast y mob") is None
    assert outcome(run, "as a cast y mob") == "not_ready: 200ms of cooldown left"


def test_the_rules_may_free_creatures_from_cooldowns_and_from_finishing_casts(duel):
    free = "[rules.creatures]\nobey_cooldowns = false\nfinish_casts = false\n"
    run = duel("cooldown_ms = 5000\ngcd = false", "as mob cast x a", "as a cast x mob", toml=free)
    assert (outcome(run), outcome(run, "as a cast x mob")) == (
        None,
        "not_ready: 5s of cooldown left",
    )
    run = duel("cast_ms = 1000", "as mob cast x a", "as a cast x mob", toml=free)
    assert (outcome(run), outcome(run, "as a cast x mob")) == (
        "interrupted: began X",
        "in_progress: X",
    )


def test_a_lockout_covers_every_school_of_what_it_broke(duel):
    toml = "[spells.kick]\ninterrupt = true\nlockout_ms = 3000\n"
    toml += '[spells.y]\nother_schools = ["frost"]\n'
    run = duel('cast_ms = 1000\nschool = "fire"\nother_schools = ["frost"]', toml=toml)
    run.play("as mob cast x a", "as a cast kick mob", "wait 1s")
    assert outcome(run, "as mob cast y a") == "locked_out: 2s left"


def test_an_interrupt_says_why_it_broke_nothing(duel):
    run = duel(
        "cast_ms = 1000\ninterruptible = false", toml="[spells.kick]\ninterrupt = true\ngcd = false"
    )
    run.play("as a cast kick mob", "as mob cast x a", "as a cast kick mob")
    assert [each.reason for each in run.all("why", about="interrupt")] == [
        "not_casting",
        "uninterruptible",
    ]
    assert run.actor("mob").cast


@pytest.mark.parametrize(
    ("keys", "toml", "fields"),
    [
        ("range_yards = 10", "", range(1, 11)),
        ("range_yards = 10\nmin_range_yards = 3", "", range(3, 11)),
        ("range_yards = 10\nmin_range_yards = 3", SIZED, range(6, 14)),
        ('range_yards = 10\nmin_range_yards = 3\ntarget = "ground"', SIZED, range(5, 12)),
        ('range_yards = 10\nmin_range_yards = 3\nrange_kind = "ranged"', "", range(8, 11)),
        ('range_yards = 7\nrange_kind = "melee"', SIZED, range(1, 9)),
        ('range_yards = 1\nrange_kind = "melee"', "", range(1, 6)),
        ('range_yards = 1\nrange_kind = "unlimited"', "", range(1, 16)),
        ("range_yards = 0", "", range(1, 2)),
    ],
)
def test_the_distances_at_which_a_cast_may_begin(duel, keys, toml, fields):
    run = duel(keys, picture="Ha" + "." * 14, toml=toml)
    assert [
        x for x in range(1, 16) if not outcome(run, f"gm place a {x} 0\nas mob cast x a")
    ] == list(fields)


@pytest.mark.parametrize(("yards", "most"), [(10, 11), (50, 53)])
def test_a_cast_lands_within_a_slack_of_at_most_three_yards(duel, yards, most):
    run = duel(
        f"range_yards = {yards}\ncast_ms = 100",
        picture="Ha" + "." * 60,
        toml="[rules.range]\nlanding_slack_pct = 10",
    )
    cast = "gm place a 1 0\nas mob cast x a\ngm place a {} 0\nwait 100ms"
    assert outcome(run, cast.format(most)) is None
    assert outcome(run, cast.format(most + 1)) == f"out_of_range: A is {most + 1} yd away"


def test_a_bad_aim_says_what_is_wrong_with_it(duel):
    other = '[maps.far]\nrows = ".."\n[spells.g]\ntarget = "ground"\nrange_yards = 2\n'
    run = duel(
        "",
        picture="Ha..s",
        toml=other + "".join(f'[actors.{k}]\nmap = "arena"\n' for k in ("mob", "a")),
    )
    assert outcome(run, "as mob cast x") == "bad_target: no target"
    assert outcome(run, "as mob cast x 3 0") == "bad_target: 3,0"
    assert outcome(run, "as mob cast g 9 0") == "bad_target: 9,0"
    assert outcome(run, "as mob cast g 3 0") == "out_of_range: 3,0 is 3 yd away"
    assert outcome(run, "as mob cast x mob") == "bad_target: Mob"
    assert outcome(run.play("gm place a 4 0")) == "bad_target: A is in a safezone"
    assert outcome(run.play("gm place a 0 0 far")) == "bad_target: A is on another map"
    assert outcome(run.play("gm place a 1 0 arena", "gm kill a")) == "target_dead: A"


def test_a_spell_may_be_aimed_at_the_dead_or_through_a_wall(duel):
    assert duel("hits_dead = true", "gm kill a", "as mob cast x a").one("cast_went").hits == ("a",)
    assert outcome(duel("needs_sight = false", picture="H#a")) is None


@pytest.mark.parametrize(("strict", "reason"), [("false", None), ("true", "bad_target: A")])
def test_strict_aim_wants_a_friend_for_a_heal_and_not_just_no_enemy(duel, strict, reason):
    run = duel(
        'target = "friend"',
        'gm set a team="neutral"',
        toml=f"[rules.spells]\nstrict_aim = {strict}",
    )
    assert (outcome(run), outcome(run, "as mob cast x")) == (reason, None)


def test_only_a_spell_for_any_target_may_be_aimed_at_an_object(duel):
    assert outcome(duel('target = "friend"', "gm set a object=true")) == "bad_target: A"
    assert outcome(duel('target = "any"', "gm set a object=true")) is None


def test_a_spell_that_could_do_nothing_is_turned_down(duel):
    assert outcome(duel("charge = true", "gm aura mob freeze")) == "frozen"
    assert outcome(duel("effects.one.damage = 1", "gm aura mob freeze")) is None
    pet = '[spells.call]\ntarget = "self"\nsummon = { template = "dummy", role = "pet" }\n'
    run = duel('target = "self"\nto = "pet"\nheal = 1', picture="Ha...", toml=pet)
    assert (outcome(run, "as mob cast x"), outcome(run, "as mob cast call")) == ("no_target", None)
    assert (outcome(run, "as mob cast x"), outcome(run, "as mob cast call")) == (
        None,
        "none_missing",
    )
    assert run.one("heal").target == "dummy_1"


@pytest.mark.parametrize(
    "more",
    [
        "damage = 1",
        "heal = 1",
        'aura = "freeze"',
        "area = { radius_yards = 1 }",
        "dispel.whole = true",
    ],
)
def test_a_dispel_that_does_more_goes_with_nothing_to_take(duel, more):
    run = duel(f'dispel.tags = ["magic"]\n{more}')
    assert (outcome(run), run.one("why", about="dispel").reason) == (None, "nothing_to_dispel")


def test_a_spell_that_is_cast_as_another_is_that_one(duel):
    toml = '[spells.y]\ndamage = 7\n[spells.relay]\ntrigger = { spell = "x" }\n'
    run = duel('cast_as = "y"', "as mob cast x a", "as mob cast relay a", toml=toml)
    assert [(each.spell, each.amount) for each in run.all("damage")] == [("y", 7)] * 2


@pytest.mark.parametrize(
    ("line", "reason", "spells"),
    [
        ("gm set mob mana=0", "no_power", [None]),
        ("as mob stop", None, [None]),
        ("as mob cast slow a\nwait 100ms", None, [None]),
    ],
)
def test_a_spell_for_the_next_swing_gives_way(duel, line, reason, spells):
    run = duel(
        "next_swing = true\nmana = 5\ndamage = 1",
        "as mob cast x a",
        line,
        toml="[spells.slow]\ncast_ms = 100",
    )
    assert (outcome(run, "as mob attack a") or "").split(":")[0] == (reason or "")
    assert [each.spell for each in run.all("damage")] == spells


def test_a_spell_for_the_next_swing_may_wait_out_of_range_and_wastes_the_swing_if_it_fails(duel):
    run = duel("next_swing = true\nrange_yards = 2\ndamage = 1", picture="H...a")
    assert (outcome(run), outcome(run, "as mob attack a")) == (None, "out_of_range: A is 4 yd away")
    assert run.all("damage") == []


@pytest.mark.parametrize(("resets", "second_ms"), [("false", 2000), ("true", 3000)])
def test_a_spell_may_start_the_wait_for_a_swing_again(duel, resets, second_ms):
    run = duel(
        f"resets_swing = {resets}", "as mob attack a", "wait 1s", "as mob cast x a", "wait 2500ms"
    )
    assert [each.ms for each in run.all("swung")] == [0, second_ms]
