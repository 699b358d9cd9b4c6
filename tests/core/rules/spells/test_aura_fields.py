"""Areas that last, auras that radiate, and channels that hold auras. `H` casts `x`."""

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


def whys(run):
    return [(each.subject, each.reason) for each in run.all("why")]


def amounts(run, kind="damage"):
    return [(each.target, each.amount) for each in run.all(kind)]


def bearers(run, aura="glow"):
    return " ".join(key for key, each in run.view.actors.items() if aura in each.auras)


GLOW = "[auras.glow]\nduration_ms = 2200\n"
POOL = 'target = "ground"\narea = { radius_yards = 2 }\nlasts = true\naura = "glow"\n'


def test_a_lasting_area_is_announced_and_ends_on_time_for_those_in_it(scene):
    run = scene(
        "H...a",
        POOL.replace("2 }", '2, shape = "square" }'),
        "as mob cast x 4 0",
        "wait 3s",
        toml=GLOW,
    )
    placed = run.one("ground_placed")
    assert (placed.shape, placed.reach2, placed.ends_ms, run.all("area_hit")) == (
        "square",
        4,
        2200,
        [],
    )
    assert run.one("ground_ended").ms == run.one("aura_removed").ms == 2200


def test_an_area_whose_aura_never_ends_stays(scene):
    run = scene("H...a", POOL, "as mob cast x 4 0", "wait 9s", toml="[auras.glow]")
    assert (run.one("ground_placed").ends_ms, run.one("aura_applied").ends_ms, bearers(run)) == (
        None,
        None,
        "a",
    )


def test_one_casters_areas_do_not_add_up_and_two_casters_do(scene):
    run = scene(
        "HF..a", POOL, "as mob cast x 4 0", "as mob cast x 4 0", "as friend cast x 4 0", toml=GLOW
    )
    assert ([each.source for each in run.all("aura_applied")], list(run.view.grounds)) == (
        ["mob", "friend"],
        [1, 2, 3],
    )


@pytest.mark.parametrize("name", ["x", "stun"])
def test_a_lasting_area_passes_over_the_immune_in_silence(scene, name):
    run = scene(
        "H..ab",
        POOL,
        f'gm set a immune_to=["{name}"]',
        "as mob cast x 4 0",
        toml=GLOW + "stuns = true",
    )
    assert (bearers(run), whys(run)) == ("b", [])


@pytest.mark.parametrize(("sight", "inside"), [("false", "a b"), ("true", "a")])
def test_a_lasting_area_may_need_sight_of_its_centre(scene, sight, inside):
    toml = f"{GLOW}[rules.spells]\nareas_need_sight = {sight}"
    assert bearers(scene("H.a#b", POOL, "as mob cast x 2 0", toml=toml)) == inside


def test_an_area_gives_its_aura_again_to_one_who_has_lost_it(scene):
    toml = GLOW + 'ends_on = ["damage"]'
    run = scene("H...a", POOL, "as mob cast x 4 0", "gm hit a 1", "wait 1s", toml=toml)
    assert [each.ms for each in run.all("aura_applied")] == [0, 500]


def test_a_channels_area_goes_with_it(scene):
    run = scene("HF..a", POOL + "channel_ms = 2000\nchannel_holds_auras = true", toml=GLOW)
    run.play("as mob cast x 4 0", "as friend cast x 4 0", "wait 1s", "as mob stop")
    assert (list(run.view.grounds), run.one("aura_removed").ms) == ([2], 1000)


BANNER = 'target = "self"\naura = "glow"\nradiates_yards = 3\n'


@pytest.mark.parametrize(
    ("side", "reached"),
    [("", "mob friend"), ('side = "enemy"', "a"), ('side = "any"', "mob friend a")],
)
def test_an_aura_radiates_to_its_side_and_one_for_enemies_spares_its_carrier(scene, side, reached):
    run = scene("HFa...b", BANNER + side, "as mob cast x", toml=GLOW)
    assert (bearers(run), len(run.all("aura_applied"))) == (reached, len(reached.split()))


def test_it_goes_about_with_its_carrier_until_that_dies(scene):
    run = scene(
        "H.a...b",
        BANNER + 'side = "enemy"',
        "as mob cast x",
        "gm place mob 6 0",
        "wait 500ms",
        toml=GLOW,
    )
    assert bearers(run) == "b"
    assert bearers(run.play("gm kill mob", "wait 500ms")) == ""


def test_casting_it_again_makes_it_last_for_those_around_and_two_carriers_do_not_add_up(scene):
    run = scene(
        "HFa",
        BANNER + 'side = "enemy"',
        "as mob cast x",
        "as friend cast x",
        "wait 1s",
        "as mob cast x",
        toml=GLOW,
    )
    assert (run.actor("a").auras["glow"].ends_ms, len(run.all("aura_applied"))) == (3200, 2)


RAY = 'channel_ms = 2000\nchannel_holds_auras = true\naura = "glow"\nrange_yards = 5\n'


@pytest.mark.parametrize(
    ("line", "ends_ms", "cancelled"),
    [("gm place a 8 0", 2000, False), ("gm place a 9 0", 550, True), ("gm hit a 1", 550, True)],
)
def test_a_channel_that_holds_an_aura_ends_when_that_is_lost_or_out_of_range(
    scene, line, ends_ms, cancelled
):
    run = scene(
        "Ha........",
        RAY,
        "as mob cast x a",
        "wait 500ms",
        line,
        "wait 2s",
        toml=SIZED + GLOW + 'ends_on = ["damage"]',
    )
    assert (run.one("channel_updated").ms, run.one("channel_updated").cancelled, bearers(run)) == (
        ends_ms,
        cancelled,
        "",
    )


def test_a_channel_on_its_caster_ends_when_its_own_aura_is_lost(scene):
    run = scene(
        "H",
        RAY + 'target = "self"',
        "as mob cast x",
        "wait 500ms",
        "gm hit mob 1",
        "wait 1s",
        toml=GLOW + 'ends_on = ["damage"]',
    )
    assert run.one("channel_updated").ms == 550


def test_a_channel_that_would_hold_nobody_fails(scene):
    run = scene("H", RAY + AROUND, "as mob cast x", toml=GLOW)
    assert (run.one("cast_failed").reason, run.all("cast_went")) == ("no_target", [])


@pytest.mark.parametrize(("sight", "ticks"), [("true", 0), ("false", 2)])
def test_a_wall_breaks_a_running_channel_unless_the_rules_say_not(scene, sight, ticks):
    toml = f"[rules.spells]\nchannels_need_sight = {sight}"
    run = scene(
        "Ha#.",
        "channel_ms = 2000\ndamage = 1",
        "as mob cast x a",
        "gm place a 3 0",
        "wait 3s",
        toml=toml,
    )
    assert len(amounts(run)) == ticks


LASTING = 'target = "ground"\narea.radius_yards = 2\nlasts = true\naura = "glow"\n'


@pytest.mark.parametrize("shape", ["circle", "square"])
def test_a_lasting_area_tells_its_shape(yard, shape):
    run = yard("H.", f'[spells.x]\n{LASTING}area.shape = "{shape}"', "as mob cast x 1 0")
    assert run.one("ground_placed").shape == shape


def test_each_aura_of_a_spell_has_its_own_lasting_area(yard):
    toml = f"[auras.halo]\n[spells.x]\n{LASTING}[spells.x.effects.wide]\n"
    toml += 'area.radius_yards = 4\nlasts = true\naura = "halo"'
    run = yard("H.", toml, "as mob cast x 1 0")
    assert [(each.aura, each.reach2) for each in run.all("ground_placed")] == [
        ("glow", 4),
        ("halo", 16),
    ]


def test_an_effect_that_names_no_part_brings_them_all(yard):
    toml = '[spells.x]\naura = "glow"\n[auras.glow]\nparts.burn.damage = 3'
    assert yard("Ha", toml, "as mob cast x a", "wait 1s").one("damage").amount == 3


def test_an_aura_that_a_harmful_spell_radiates_spares_its_carrier(yard):
    run = yard("HaF", '[spells.x]\naura = "glow"\nradiates_yards = 5', "as mob cast x a")
    assert [each.actor for each in run.all("aura_applied")] == ["mob", "friend"]


def test_an_aura_that_its_carrier_is_immune_to_does_not_radiate(yard):
    toml = '[spells.x]\ntarget = "self"\naura = "stun"\nradiates_yards = 5\n'
    assert (
        yard("ab", f'{toml}[actors.a]\nimmune_to = ["stun"]', "as a cast x").all("aura_applied")
        == []
    )


def test_an_aura_stops_radiating_the_moment_that_its_carrier_loses_it(yard):
    toml = '[spells.x]\ntarget = "self"\naura = "glow"\nradiates_yards = 5\n'
    toml += '[spells.y]\ntarget = "self"\nremove_aura = "glow"'
    run = yard("ab", toml, "as a cast x", "as a cast y", "wait 1s")
    assert [(each.actor, each.ms) for each in run.all("aura_removed")] == [("a", 0), ("b", 0)]
    assert len(run.all("aura_applied")) == 2


def test_an_area_that_has_ended_with_its_channel_takes_nobody_afterwards(yard):
    toml = f"[spells.x]\n{LASTING}channel_ms = 5000\nchannel_holds_auras = true"
    run = yard("H....a", toml, "as mob cast x 1 0", "as mob stop", "gm place a 1 0", "wait 1s")
    assert (run.all("aura_applied"), run.one("ground_ended").ms) == ([], 0)


def test_an_area_gives_its_aura_once_to_one_who_stays(yard):
    run = yard("Ha", f"[spells.x]\n{LASTING}", "as mob cast x 1 0", "wait 2s")
    assert run.one("aura_applied").actor == "a"


def test_500_areas_last_at_once(yard):
    run = yard("H.", f"[spells.x]\n{LASTING}", *["as mob cast x 1 0"] * 501)
    assert run.one("ground_ended").number == 1
