"""What auras add to blows, heals and each other. `H` is a creature that swings for 100."""

import pytest

MOB = """team = "enemy"
ai = "none"
level = 10
max_health = 1000
max_mana = 500
attack_damage = 100"""
SPELLS = """
[templates.dummy]
crit_immune = false
anchored = false
[spells.zap]
school = "fire"
damage = 100
gcd = false
[spells.mend]
target = "friend"
heal = 100
gcd = false
[spells.rot]
aura = "rot"
gcd = false
[auras.rot]
duration_ms = 1000
school = "fire"
damage = 100
"""
SWING, ZAP, ROT = "as mob attack a", "as mob cast zap a", "as mob cast rot a\nwait 1s"


@pytest.fixture
def duel(arena):
    """Start with the aura `x`, which has these keys."""

    def start(keys, *lines, sets=(), toml="", picture="Hab"):
        toml = f"{SPELLS}{toml}\n[auras.x]\n{keys}"
        return arena(
            picture, toml, cast={"H": ("mob", MOB)}, include=("pack:base",), sets=sets
        ).play(*lines)

    return start


def amounts(run, kind="damage", **fields):
    return [each.amount for each in run.all(kind, **fields)]


@pytest.mark.parametrize(
    ("bearer", "keys", "dealt"),
    [
        ("mob", "attack_power = 140", [120, 100, 100]),
        ("mob", "attack_power = -1400", [0, 100, 100]),
        ("mob", "attack_damage_pct = 50", [150, 100, 100]),
        ("mob", "damage_done = 10\ndamage_done_pct = 50", [165, 165, 150]),
        ("mob", "crit_pct = 100", [200, 200, 100]),
        ("mob", "miss_pct = 100", [100, 100]),
        ("mob", "spell_miss_pct = 100", [100]),
        ("a", "crit_taken_pct = 100", [200, 200, 100]),
        ("a", "avoid_pct = 100", [100, 100]),
        ("a", "damage_taken = -101", [0, 0, 100]),
        ("a", 'defence = 1250\nschools = ["physical"]', [50, 100, 100]),
        ("a", 'defence = 10\ndefence_pct = 100\nschools = ["fire"]', [100, 70, 70]),
        ("a", 'immune_to = ["fire_damage"]', [100]),
        ("a", "absorb = 250", [0, 0, 50]),
    ],
)
def test_an_aura_changes_a_swing_a_spell_and_a_tick(duel, bearer, keys, dealt):
    assert amounts(duel(keys, f"gm aura {bearer} x", SWING, ZAP, ROT)) == dealt


def test_a_spell_takes_its_share_of_flat_bonuses(duel):
    sets = "spells.zap.bonus_done_factor=0.5", "spells.zap.bonus_taken_factor=2"
    assert amounts(
        duel("damage_done = 10\ndamage_taken = 20", "gm aura mob x", "gm aura a x", ZAP, sets=sets)
    ) == [145]


@pytest.mark.parametrize(
    ("bearer", "keys", "healed"),
    [
        ("b", "healing_done = 10\nhealing_done_pct = 50", 165),
        ("a", "healing_taken = 10\nhealing_taken_pct = -50", 55),
    ],
)
def test_an_aura_changes_a_heal(duel, bearer, keys, healed):
    assert amounts(duel(keys, f"gm aura {bearer} x", "as b cast mend a"), "heal") == [healed]


def test_only_the_strongest_of_rival_parts_counts_each_way(duel):
    parts = (
        f"parts.p{n} = {{ healing_taken_pct = {pct}, strongest_only = true }}"
        for n, pct in enumerate((-10, -50, 20, 100))
    )
    run = duel("healing_taken_pct = 10\n" + "\n".join(parts), "gm aura a x", "as b cast mend a")
    assert amounts(run, "heal") == [110]


@pytest.mark.parametrize(
    ("keys", "swing_ms", "cast_ms"),
    [
        ("swing_haste_pct = -50", 3000, 1000),
        ("cast_haste_pct = 100", 2000, 500),
        ("haste_pct = 100\nswing_haste_pct = 100", 500, 500),
    ],
)
def test_haste_divides_a_time_and_a_slow_adds_to_it(duel, keys, swing_ms, cast_ms):
    run = duel(keys, "gm aura mob x", SWING, ZAP, sets=["spells.zap.cast_ms=1000"])
    assert (run.one("swung").next_ms, run.one("cast_started").cast_ms) == (swing_ms, cast_ms)


def test_an_aura_changes_the_threat_of_its_schools(duel):
    run = duel('threat_pct = -30\nschools = ["fire"]', "gm aura a x", "as a cast zap mob")
    assert list(run.world.actors["mob"].threat.values()) == [70]


@pytest.mark.parametrize(
    ("sets", "dealt"),
    [
        ([], 50),
        (["rules.defence.steep_from_level=8"], 61),
        (["rules.defence.steep_from_level=20"], 50),
        (["rules.defence.steep_from_level=8", "rules.defence.rounds_up=true"], 62),
    ],
)
def test_armor_counts_for_less_against_high_levels(duel, sets, dealt):
    """Armor is 1,250 against 400 + 85 x 10, and 2 x 4.5 x 85 more above level 8."""
    assert amounts(duel("", SWING, sets=["actors.a.armor=1250", *sets])) == [dealt]


def test_a_bleed_and_a_spell_that_says_so_ignore_defences(duel):
    sets = (
        "actors.a.resist_pct.fire=50",
        'auras.rot.tags=["bleed"]',
        "spells.zap.ignores_armor=true",
    )
    assert amounts(duel("", ZAP, ROT, sets=sets)) == [100, 100]


@pytest.mark.parametrize(("fixed", "dealt"), [("false", 100), ("true", 150)])
def test_a_tick_may_go_by_its_casters_bonus_at_the_start(duel, fixed, dealt):
    run = duel(
        "damage_done_pct = 50",
        "gm aura mob x 500ms",
        ROT,
        sets=[f"rules.auras.fixed_at_start={fixed}"],
    )
    assert amounts(run) == [dealt]


@pytest.mark.parametrize(
    ("ignores", "immune_to", "lands"),
    [
        ("none", "fire", False),
        ("schools", "fire", True),
        ("schools", "magic", False),
        ("all", "magic", True),
        ("all", "zap", False),
    ],
)
def test_a_spell_goes_through_the_immunities_that_it_ignores(duel, ignores, immune_to, lands):
    sets = f'spells.zap.ignores_immunity="{ignores}"', 'spells.zap.spell_tags=["magic"]'
    run = duel(f'immune_to = ["{immune_to}"]', "gm aura a x", ZAP, sets=sets)
    assert (amounts(run), len(run.all("why", reason="immune"))) == (
        ([100], 0) if lands else ([], 1)
    )


def test_immunity_to_a_school_stops_neither_a_friends_heal_nor_an_exact_hit(duel):
    run = duel('immune_to = ["physical"]', "gm aura a x", "as b cast mend a", "gm hit a 7", SWING)
    assert (amounts(run, "heal"), amounts(run), run.actor("a").in_combat) == ([100], [7], True)
    assert run.one("why").reason == "immune"


def test_an_immunity_keeps_off_one_part_and_a_purge_ends_only_harmful_auras(duel):
    toml = "[auras.mixed]\nparts.hold.stuns = true\nparts.sting.damage = 1\n"
    toml += "[auras.nap]\nstuns = true\n"
    run = duel(
        'immune_to = ["stun"]\npurges = true',
        *(f"gm aura a {key}" for key in ("stun", "freeze", "nap", "x")),
        toml=toml,
    )
    assert list(run.actor("a").auras) == ["freeze", "nap", "x"]
    run.play("gm aura b x", "gm aura b mixed", "as b cast zap mob", "wait 1s")
    assert amounts(run) == [100, 1]


@pytest.mark.parametrize(
    ("keys", "health", "mana"),
    [
        ("damage_max_pct = 1", 80, 100),
        ("heal_max_pct = 1\nheal = 2", 124, 100),
        ("heal_max_pct = 1", 120, 100),
        ("mana_gain = 2\nmana_gain_pct = 1", 100, 114),
        ("mana_gain_pct = 1", 100, 110),
        ("mana_drain = 5\nburn_factor = 3", 70, 90),
        ("mana_drain = 5\nplayers_only = true", 100, 100),
    ],
)
def test_a_tick_of_two_stacks(duel, keys, health, mana):
    run = duel(
        f"max_stacks = 2\n{keys}",
        "gm set mob health=100 mana=100",
        "gm aura mob x",
        "gm aura mob x",
        "wait 1s",
    )
    assert (run.actor("mob").health, run.actor("mob").mana) == (health, mana)


@pytest.mark.parametrize(("drain", "health", "mana"), [(0, 150, 100), (40, 100, 120)])
def test_a_leech_gives_its_source_mana_if_it_drains_and_else_health(duel, drain, health, mana):
    sets = "auras.rot.leech_factor=0.5", f"auras.rot.mana_drain={drain}"
    run = duel("", "gm set mob health=100 mana=100", ROT, sets=sets)
    assert (run.actor("mob").health, run.actor("mob").mana) == (health, mana)
    assert run.world.actors["a"].threat[run.world.actors["mob"]] == 100


def test_an_aura_may_tick_at_once_and_need_not_restart(duel):
    run = duel(
        "duration_ms = 2000\ndamage = 1\nfirst_tick_at_once = true\nrestarts = false",
        "gm aura a x",
        "wait 1500ms",
        "gm aura a x",
        "wait 3s",
    )
    assert [each.ms for each in run.all("damage")] == [50, 1000, 2000]
    assert [each.duration_ms for each in run.all("aura_applied")] == [2000, 500]


@pytest.mark.parametrize(
    ("keys", "spares", "ends"),
    [
        ('ends_on = ["direct_damage"]', "as a cast rot mob\nwait 1s", "gm hit mob 1"),
        ('ends_on = ["spell_hit"]', "gm hit mob 1\nas mob cast mend", "as a cast rot mob"),
        ('ends_on = ["cast"]', SWING, ZAP),
        ('ends_on = ["swing"]', ZAP, SWING),
        ('ends_on = ["move"]', ZAP, "as mob move 1 0"),
        (
            "ends_after_damage_pct = 10",
            "gm hit mob 99\ngm aura mob x\ngm hit mob 99",
            "gm hit mob 1",
        ),
    ],
)
def test_an_aura_ends_only_on_its_own_occasion(duel, keys, spares, ends):
    run = duel(keys, "gm aura mob x", spares)
    assert "x" in run.actor("mob").auras
    assert "x" not in run.play(ends).actor("mob").auras


def test_an_aura_is_not_broken_by_its_own_spell(duel):
    assert (
        len(
            amounts(
                duel(
                    "",
                    ROT,
                    "wait 1s",
                    sets=['auras.rot.ends_on=["damage"]', "auras.rot.duration_ms=2000"],
                )
            )
        )
        == 2
    )


def test_an_aura_may_outlast_death_and_be_put_on_the_dead_but_leaves_with_its_bearer(duel):
    run = duel('outlasts = ["death"]', "gm aura a x", "gm aura a freeze", "gm kill a")
    assert list(run.actor("a").auras) == ["x"]
    assert run.play("gm despawn a").one("aura_removed", aura="x")


def test_an_aura_ends_its_group_brings_others_and_takes_others_with_it(duel):
    keys = 'duration_ms = 500\ngroup = "g"\nbrings = ["freeze"]\n'
    keys += 'end_removes = ["stun"]\nstart_triggers.t = { spell = "mend" }'
    run = duel(
        keys,
        "gm aura a y",
        "gm aura a stun",
        "gm aura a x",
        "gm aura a x",
        toml='[auras.y]\ngroup = "g"',
    )
    assert (list(run.actor("a").auras), amounts(run, "heal")) == (["stun", "x", "freeze"], [100])
    assert (
        len(run.all("aura_applied", aura="freeze")),
        run.play("wait 500ms").actor("a").auras,
    ) == (1, {})


def test_flat_full_health_is_added_before_a_share_and_leaves_at_least_1(duel):
    assert (
        duel("max_health = 100\nmax_health_pct = 100", "gm aura mob x").actor("mob").max_health
        == 2200
    )
    run = duel("max_health = -5000", "gm hit mob 500", "gm aura mob x")
    assert (run.actor("mob").health, run.actor("mob").max_health) == (1, 1)


@pytest.mark.parametrize(("spec", "left"), [("count = 2", 1), ("whole = true", 0)])
def test_a_dispel_takes_its_count_of_a_friends_stacks_or_all(duel, spec, left):
    toml = f'[spells.cure]\ntarget = "friend"\ndispel = {{ tags = ["poison"], {spec} }}'
    run = duel(
        'tags = ["poison"]\nharmful = true\nmax_stacks = 3',
        *["gm aura a x"] * 3,
        "gm aura a freeze",
        "as b cast cure a",
        toml=toml,
    )
    assert [each.stacks for each in run.actor("a").auras.values()] == [1] * (left + 1)


@pytest.mark.parametrize(
    ("occasion", "sets", "line"),
    [
        ("swing", [], SWING),
        ("harmful_spell", [], ZAP),
        ("melee_spell", ['spells.zap.attack_class="melee"'], ZAP),
        ("ranged_spell", ['spells.zap.attack_class="ranged"'], ZAP),
        ("helpful_spell", ["spells.zap.helpful=true"], ZAP),
        ("helpful_spell", [], "as mob cast mend"),
        ("tick", [], ROT),
        ("kill", ["actors.a.health=1"], ZAP),
    ],
)
def test_a_proc_goes_off_on_its_own_occasion(duel, occasion, sets, line):
    keys = (
        f'proc = {{ dealing = ["{occasion}"] }}\nproc_trigger = {{ spell = "ping", on = "caster" }}'
    )
    run = duel(keys, "gm aura mob x", line, sets=sets, toml='[spells.ping]\ntarget = "any"')
    assert run.one("cast_went", spell="ping").target == "mob"


def test_a_proc_has_a_cooldown_and_a_chance_and_thorns_answer_only_swings(duel):
    run = duel(
        'proc = { taking = ["harmful_spell"], cooldown_ms = 1000 }\n'
        "proc_damage = 7\nthorns = 3\nmax_stacks = 2",
        "gm aura a x",
        "gm aura a x",
    )
    run.play(ZAP, "wait 950ms", ZAP, "wait 50ms", ZAP, SWING)
    assert [(each.ms, each.amount) for each in run.all("damage", target="mob")] == [
        (0, 14),
        (1000, 14),
        (1000, 6),
    ]
    run = duel(
        'proc = { taking = ["harmful_spell"], chance_pct = 25 }\nproc_damage = 1',
        "gm aura a x",
        *[ZAP] * 100,
    )
    assert 12 < len(amounts(run, target="mob")) < 38


@pytest.mark.parametrize(
    ("key", "reason"), [("pacifies", "pacified"), ("fears", "feared"), ("confuses", "confused")]
)
def test_one_who_cannot_swing_says_why(duel, key, reason):
    run = duel(f"{key} = true", "gm aura mob x", SWING)
    assert (run.one("why").reason, amounts(run)) == (reason, [])


def test_the_confused_take_a_step_every_750_ms_unless_they_are_held(duel):
    run = duel(
        "confuses = true",
        "gm aura a x 2s",
        "gm aura b x",
        "gm aura b freeze",
        "as a move 0 0",
        "wait 4s",
        picture="H..a..b",
    )
    assert ([(each.ms, each.actor) for each in run.all("moved")], run.one("refused").reason) == (
        [(50, "a"), (800, "a"), (1550, "a")],
        "confused",
    )


@pytest.mark.parametrize(("level", "damage"), [(3, 90), (10, 100), (11, 102), (30, 110)])
def test_an_auras_amount_grows_with_its_casters_level_within_limits(duel, level, damage):
    sets = [
        "auras.rot.growth={ from_level = 10, per_level = 2, levels = [5, 15] }",
        f"actors.mob.level={level}",
    ]
    assert amounts(duel("", ROT, sets=sets)) == [damage]


@pytest.mark.parametrize(
    ("amount", "away", "turns"), [(111, 5, True), (110, 5, False), (130, 6, False), (131, 6, True)]
)
def test_a_creature_turns_on_someone_far_off_only_by_the_wider_margin(duel, amount, away, turns):
    sets = (
        'actors.mob.ai="creature"',
        "actors.mob.speed_yards=0",
        "rules.threat.ranged_switch_pct=130",
    )
    run = duel(
        "",
        "as a cast zap mob",
        "wait 500ms",
        sets=sets,
        toml=f"[spells.big]\ndamage = {amount}",
        picture="Ha" + "." * (away - 2) + "b",
    )
    assert (run.play("as b cast big mob", "wait 500ms").actor("mob").target == "b") == turns


def test_a_creatures_mana_rests_after_a_cast_and_fills_faster_out_of_combat(duel):
    sets = (
        "rules.creatures.mana_rest_ms=3000",
        "rules.creatures.idle_mana_gains=5",
        "actors.mob.mana_regen=10",
        "spells.zap.mana=400",
    )
    run = duel("", "wait 1s", ZAP, "wait 3s", "gm despawn a", "wait 2s", sets=sets)
    assert [(each.ms, each.value) for each in run.all("changed", key="mana")] == [
        (4000, 110),
        (6000, 210),
    ]
