"""Whom an effect reaches, where it is aimed, and what lasts there. `H` casts the spell `x`."""

import pytest

MOB = 'team = "enemy"\nai = "none"\nmax_health = 1000\nmax_mana = 500\nattack_damage = 10'
CAST = {"H": ("mob", MOB), "F": ("friend", MOB), "O": ("thing", 'team = "neutral"\nobject = true')}
SIZED = "[rules.range]\nreach_yards = 1.5\nareas_gain_reach = true\n"
AROUND = 'target = "self"\narea = { radius_yards = 9, around = "caster" }\n'


@pytest.fixture
def scene(arena):
    def start(picture, keys, *lines, toml=""):
        toml = f"[templates.dummy]\nanchored = false\n{toml}\n[spells.x]\n{keys}"
        return arena(picture, toml, cast=CAST, include=("pack:base",)).play(*lines)

    return start


def hits(run, aim=""):
    return " ".join(run.play(f"as mob cast x {aim}").all("cast_went", spell="x")[-1].hits)


def whys(run):
    return [(each.subject, each.reason) for each in run.all("why")]


def amounts(run, kind="damage"):
    return [(each.target, each.amount) for each in run.all(kind)]


def bearers(run, aura="glow"):
    return " ".join(key for key, each in run.view.actors.items() if aura in each.auras)


@pytest.mark.parametrize(
    ("keys", "reached"),
    [
        ("", "a"),
        ('side = "friend"', "mob friend"),
        ('side = "party"', "mob friend"),
        ('side = "any"', "mob friend a"),
        ("objects = true", "thing"),
        ("hits_dead = true", "a b"),
    ],
)
def test_an_area_takes_those_of_its_side(scene, keys, reached):
    assert (
        hits(
            scene(
                "HFOab", AROUND + keys, "gm kill b" if 'side = "any' not in keys else "gm despawn b"
            )
        )
        == reached
    )


def test_a_players_party_is_the_players_whom_someone_plays(scene):
    run = scene(
        "abcd",
        AROUND + 'side = "party"',
        "control a",
        "control b",
        "gm set d npc=true",
        "control d",
    )
    assert run.play("as a cast x").one("cast_went").hits == ("a", "b")


def test_an_area_says_why_it_spares_each(scene):
    keys = (
        AROUND
        + "target_needs = { npc = false }\ndamage = 1\n[spells.x.effects.again]\n"
        + AROUND.split("\n")[1]
    )
    lines = "gm set a npc=true", 'gm set b immune_to=["area"]'
    run = scene("Habc#d", keys, *lines, toml="[rules.spells]\nareas_need_sight = true")
    assert (hits(run), whys(run)) == (
        "c",
        [("a", "target_unfit"), ("b", "immune"), ("d", "no_sight")],
    )
    assert len(run.all("area_hit")) == 1


@pytest.mark.parametrize(
    ("toml", "keys"), [("", ""), ("[rules.spells]\nareas_need_sight = true", "needs_sight = false")]
)
def test_an_area_otherwise_goes_through_walls(scene, toml, keys):
    assert hits(scene("H#a", AROUND + keys, toml=toml)) == "a"


def test_an_area_gains_one_reach_unless_it_is_in_fields(scene):
    assert (
        hits(scene("H...ab", "area = { radius_yards = 3, around = 'caster' }", toml=SIZED), "a")
        == "a"
    )
    assert (
        hits(scene("H..ab", "area = { radius_fields = 3, around = 'caster' }", toml=SIZED), "a")
        == "a"
    )
    assert (
        hits(
            scene(
                "H..ab",
                "area = { radius_yards = 2.5, around = 'caster', inclusive = false }",
                toml=SIZED,
            ),
            "a",
        )
        == "a"
    )


def test_a_cone_among_bodies_takes_whoever_is_within_two_yards_unless_it_opens_behind(scene):
    cone = 'area = {{ shape = "cone", radius_yards = 5, degrees = 60, behind = {} }}'
    run = scene("cbHd.a", cone.format("false"), toml=SIZED)
    assert hits(run, "a") == "a b d"
    assert (run.one("area_hit").toward, run.one("area_hit").degrees) == ((1000, 0), 60)
    assert hits(scene("cbHd.a", cone.format("true"), toml=SIZED), "a") == "b c"


@pytest.mark.parametrize(
    ("keys", "reached"),
    [
        ('to = "nearest"', "c"),
        ('to = "nearest"\nhits_dead = true', "b"),
        ('to = "nearest"\nrange_yards = 1', ""),
        ('to = "nearest"\ntarget_needs = { npc = false }', "a"),
        ('to = "nobody"', ""),
        ('to = "summoner"', ""),
        ('to = "channel_target"', ""),
    ],
)
def test_an_effect_with_no_area_reaches_one_at_most(scene, keys, reached):
    assert (
        hits(scene("Hbca", 'target = "self"\n' + keys, "gm kill b", "gm set c npc=true")) == reached
    )


@pytest.mark.parametrize(
    ("role", "to", "reached"),
    [("wild", "summoner", ("mob",)), ("wild", "owner", ()), ("guardian", "owner", ("mob",))],
)
def test_a_summon_reaches_its_living_summoner_and_an_owner_only_if_it_is_not_wild(
    scene, role, to, reached
):
    run = scene(
        "H..",
        f'target = "self"\nsummon = {{ template = "dummy", role = "{role}" }}',
        "as mob cast x",
        toml=f'[spells.y]\ntarget = "self"\ngcd = false\nto = "{to}"',
    )
    run.play("as dummy_1 cast y", "gm kill mob", "as dummy_1 cast y")
    assert [each.hits for each in run.all("cast_went", spell="y")] == [reached, ()]


def test_a_later_effect_may_reach_all_whom_the_earlier_ones_hit(scene):
    run = scene(
        "Hab",
        AROUND + 'damage = 1\neffects.hold = { to = "hit", aura = "freeze" }',
        "as mob cast x",
    )
    assert bearers(run, "freeze") == "a b"


def test_a_triggered_spell_may_reach_the_target_of_its_casters_channel(scene):
    toml = '[spells.y]\ntarget = "self"\nto = "channel_target"\ndamage = 3\n'
    run = scene(
        "Hab",
        'channel_ms = 1000\ntrigger = { spell = "y", on = "caster" }',
        "as mob cast x b",
        "wait 1s",
        toml=toml,
    )
    assert amounts(run) == [("b", 3)]


FIELD = "....... ....... ....... H..a... ....... ....... ......."


@pytest.mark.parametrize(
    ("spot", "at"),
    [
        ('origin = "caster", yards = 2, degrees = 90', (0, 1)),
        ('origin = "target", yards = 2', (3, 6)),
        ('origin = "nearest", yards = 2, degrees = 90', (5, 4)),
        ('origin = "home"', (0, 3)),
        ("world = [8, 15]", (5, 2)),
    ],
)
def test_a_spot_is_measured_from_its_origin_and_the_way_that_that_faces(scene, spot, at):
    keys = f'to = "caster"\nteleport = true\nspot = {{ {spot} }}'
    run = scene(FIELD, keys, "as a move 3 4", toml="[maps.arena]\nworld_origin = [10, 20]")
    run.play("gm place a 3 3" if "caster" in spot else "", "as mob cast x a")
    assert run.actor("mob").at == run.one("cast_went").at == at


@pytest.mark.parametrize(
    ("spot", "least", "most"),
    [("yards = 3, any_direction = true", 8, 13), ("scatter_yards = 3", 0, 13)],
)
def test_a_drawn_spot_falls_on_every_side(scene, spot, least, most):
    run = scene(FIELD, f'to = "nobody"\nspot = {{ {spot} }}', *["as mob cast x a"] * 80)
    offsets = [(each.at[0] - 3, each.at[1] - 3) for each in run.all("cast_went")]
    away2 = [x * x + y * y for x, y in offsets]
    assert (min(away2), 9 <= max(away2) <= most) == (least, True)
    assert len({(x > 0, y > 0) for x, y in offsets if x and y}) == 4


def test_a_cleave_takes_only_those_in_front_and_one_jump_from_its_target(scene):
    run = scene("bHa.cd", "chain = { targets = 5, jump_yards = 2, in_front = true }")
    assert (hits(run, "a"), whys(run)) == ("a c", [("b", "out_of_cone"), ("d", "out_of_pool")])


def test_shared_damage_is_split_between_those_who_are_hit(scene):
    run = scene(
        "Habc",
        AROUND + "damage = 100\nshares_damage = true",
        'gm set c immune_to=["x"]',
        "as mob cast x",
    )
    assert amounts(run) == [("a", 50), ("b", 50)]


@pytest.mark.parametrize(
    ("picture", "toml", "keys", "ms"),
    [
        ("Ha", "", "", 500),
        ("Ha", "", 'target = "ground"\narea = { radius_yards = 1 }', 100),
        ("H.........a", SIZED, "", 850),
        ("Ha", "[rules.spells]\nlate_start = true", "", 550),
        ("Ha", "[rules.spells]\nlate_start = true", "cast_ms = 100", 600),
    ],
)
def test_a_missile_at_someone_flies_at_least_five_yards(scene, picture, toml, keys, ms):
    run = scene(
        picture,
        f"missile_speed_yards = 10\ndamage = 1\n{keys}",
        "as mob cast x a",
        "wait 1s",
        toml=toml,
    )
    assert run.one("damage").ms == ms


@pytest.mark.parametrize("line", ["gm despawn mob", "gm kill a", 'gm set a immune_to=["x"]'])
def test_a_missile_is_lost_with_its_caster_or_its_target(scene, line):
    run = scene(
        "Ha", 'missile_speed_yards = 10\naura = "freeze"', "as mob cast x a", line, "wait 1s"
    )
    assert run.all("aura_applied") == []


def test_what_a_missile_does_to_its_caster_or_at_launch_does_not_wait(scene):
    keys = """missile_speed_yards = 10
    effects.early.trigger = { spell = "y", at_launch = true }
    effects.late.trigger = { spell = "y", amount = 2 }
    effects.own = { to = "caster", heal = 1, caster_loses = "freeze" }
    """
    run = scene(
        "Ha",
        keys,
        "gm aura mob freeze",
        "as mob cast x a",
        "wait 1s",
        toml="[spells.y]\ndamage = 1",
    )
    assert [(each.ms, each.amount) for each in run.all("damage")] == [(0, 1), (500, 2)]
    assert run.one("heal").ms == run.one("aura_removed").ms == 0


@pytest.mark.parametrize(
    ("trigger", "casts"),
    [
        ("", [("mob", "a"), ("mob", "b")]),
        (', by = "target"', [("a", "a"), ("b", "b")]),
        (', by = "target", on = "caster"', [("a", "mob"), ("b", "mob")]),
        (", once = true", [("mob", "mob")]),
        (", once = true, at_launch = true", [("mob", "mob")]),
    ],
)
def test_a_trigger_says_who_casts_on_whom(scene, trigger, casts):
    run = scene(
        "Hab",
        AROUND + f'trigger = {{ spell = "y"{trigger} }}',
        "as mob cast x",
        toml='[spells.y]\ntarget = "any"',
    )
    assert [(each.caster, each.target) for each in run.all("cast_went", spell="y")] == casts


@pytest.mark.parametrize(("own", "source"), [("false", "mob"), ("true", "a")])
def test_what_a_target_is_made_to_cast_is_the_casters_doing_unless_it_is_its_own(
    scene, own, source
):
    keys = f'trigger = {{ spell = "y", by = "target", own_credit = {own} }}'
    assert (
        scene("Ha", keys, "as mob cast x a", toml='[spells.y]\ntarget = "self"\ndamage = 1')
        .one("damage")
        .source
        == source
    )


def test_a_trigger_that_cannot_go_says_why(scene):
    run = scene(
        "H...a", 'trigger = { spell = "y" }', "as mob cast x a", toml="[spells.y]\nrange_yards = 2"
    )
    assert whys(run) == [("y", "out_of_range")]


@pytest.mark.parametrize(
    ("keys", "health", "mana"),
    [
        ("heal_max_pct = 10", 200, 100),
        ("heal_current_pct = 10\nheal = 5", 115, 100),
        ("mana_gain = 5\nmana_gain_pct = 10", 100, 155),
        ("mana_gain_pct = 10", 100, 150),
    ],
)
def test_a_share_is_restored_beside_a_flat_amount(scene, keys, health, mana):
    run = scene("Ha", f'target = "self"\n{keys}', "gm set mob health=100 mana=100", "as mob cast x")
    assert (run.actor("mob").health, run.actor("mob").mana) == (health, mana)


def test_a_drain_gives_its_caster_a_share_and_hurts_nobody(scene):
    run = scene(
        "Ha", "mana_drain = 100\nleech_factor = 0.5", "gm set mob mana=0", "as mob cast x a"
    )
    assert (run.actor("a").mana, run.actor("mob").mana, amounts(run), amounts(run, "heal")) == (
        99_900,
        50,
        [],
        [],
    )


def threat(run, holder="mob"):
    return {foe.key: amount for foe, amount in run.world.actors[holder].threat.items()}


@pytest.mark.parametrize(
    ("keys", "amount"),
    [
        ("match_threat = true", 500),
        ("threat = 7", 107),
        ("threat = -101", 0),
        ("threat_pct = -30", 70),
        ("cast_threat = 9\ndamage = 1", 110),
    ],
)
def test_a_spell_changes_its_casters_threat(scene, keys, amount):
    toml = "[spells.small]\ndamage = 100\ngcd = false\n[spells.big]\ndamage = 500"
    run = scene(
        "Hab", keys, "as a cast small mob", "as b cast big mob", "as a cast x mob", toml=toml
    )
    assert threat(run) == {"a": amount, "b": 500}


@pytest.mark.parametrize(
    ("keys", "amount"), [("helpful = true\ncast_threat = 10", 5), ("mana_gain = 30", 7)]
)
def test_help_draws_threat_that_is_split_between_the_foes(scene, keys, amount):
    run = scene(
        "HFab",
        'target = "friend"\n' + keys,
        "gm threat mob a",
        "gm threat friend a",
        "as b cast x a",
    )
    assert (threat(run)["b"], threat(run, "friend")["b"]) == (amount, amount)


@pytest.mark.parametrize(
    ("keys", "immune", "fights"),
    [
        ("", False, True),
        ("", True, True),
        ("provokes = false", False, False),
        ("provokes = false", True, False),
        ("helpful = true", True, False),
    ],
)
def test_a_harmless_hit_starts_a_fight_unless_the_spell_says_not(scene, keys, immune, fights):
    run = scene("Ha", keys, 'gm set a immune_to=["x"]' if immune else "", "as mob cast x a")
    assert run.actor("a").in_combat == fights


def test_only_a_player_is_given_an_item_and_anyone_may_be_killed(scene):
    run = scene("Hab", AROUND + "give_item = 5\nkill = true", "gm set b npc=true", "as mob cast x")
    assert (run.actor("a").items, run.actor("b").items) == ((5,), ())
    assert [(each.actor, each.killer) for each in run.all("died")] == [("a", "mob"), ("b", "mob")]


def test_extra_swings_come_on_the_next_tick_and_leave_the_clock_alone(scene):
    run = scene(
        "Ha", 'target = "self"\nextra_swings = 2', "as mob attack a", "as mob cast x", "wait 2s"
    )
    assert [(each.ms, each.hand) for each in run.all("swung")] == [
        (0, "main"),
        (50, "main"),
        (50, "main"),
        (2000, "main"),
    ]


def test_an_effect_may_take_an_aura_off(scene):
    assert (
        bearers(
            scene("Ha", 'remove_aura = "freeze"', "gm aura a freeze", "as mob cast x a"), "freeze"
        )
        == ""
    )


@pytest.mark.parametrize(
    ("keys", "line", "at", "why"),
    [
        ("", "", (6, 0), []),
        ('spot = { origin = "caster", yards = 6 }', "", (2, 0), []),
        ("", "gm aura a stun", (6, 0), []),
        ("", "gm aura a freeze", (4, 0), ["frozen"]),
        ("", 'gm set a immune_to=["being_thrown"]', (4, 0), ["immune"]),
        ("", "as a move 3 0\ngm place mob 3 0", (5, 0), []),
    ],
)
def test_a_knock_back_is_away_from_the_caster_or_the_spot(scene, keys, line, at, why):
    run = scene("H...a....", f"knockback_yards = 2\n{keys}", line, "as mob cast x a")
    assert (run.actor("a").at, [reason for _, reason in whys(run)]) == (at, why)


def test_being_thrown_ends_a_walk_and_a_cast(scene):
    run = scene(
        "H.a......",
        "knockback_yards = 2",
        "as a move 8 0",
        "as mob cast x a",
        "wait 1s",
        toml="[spells.y]\ncast_ms = 1000",
    )
    assert run.actor("a").at == (5, 0)
    assert run.play("as a cast y mob", "as mob cast x a").one("cast_failed").detail == "thrown"


def test_a_charge_at_a_neighbour_goes_nowhere(scene):
    assert scene("Ha", "charge = true", "as mob cast x a").all("charged") == []
