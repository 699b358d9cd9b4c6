"""What party AI and a creature's rows choose to cast, and on whom."""

import pytest

MOB = 'team = "enemy"\nai = "none"\nmax_health = 9999'


@pytest.fixture
def fight(arena):
    """`F` has the spell `x` and fights `H`, whom the player `P` has pulled."""

    def start(keys, *lines, picture="PFH", ai="damage", toml="", own=""):
        member = f'template = "dummy"\nai = "{ai}"\nspells = ["x"]\n'
        member += f"max_health = 100\nmax_mana = 100\n{own}"
        cast = {
            "H": ("mob", MOB),
            "P": ("hero", 'template = "dummy"\nmax_health = 100'),
            "F": ("member", member),
        }
        run = arena(
            picture, f"{toml}\n[spells.x]\n{keys}", cast=cast, include=("pack:base",), player="hero"
        )
        return run.play("gm threat mob hero", "gm threat mob member", *lines)

    return start


def casts(run):
    return [each.target for each in run.all("cast_went", spell="x")]


@pytest.mark.parametrize(
    "keys", ["heal = 1", "heal_current_pct = 1", 'aura = "renew"', 'aura = "wall"']
)
def test_it_heals_or_shields_itself_only_below_70_percent(fight, keys):
    toml = "[auras.renew]\nheal = 1\n[auras.wall]\ndamage_taken_pct = -1"
    run = fight(f'target = "self"\n{keys}', "gm hit member 30", "wait 1s", toml=toml)
    assert casts(run) == []
    assert casts(run.play("gm hit member 1", "wait 500ms")) == ["member"]


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ('target = "self"\naura = "glow"', 1),
        ('aura = "glow"', 1),
        ('aura = "glow"\ndamage = 1', 3),
        ('target = "self"\nsummon = { template = "dummy", refill = true }', 1),
        ('target = "self"\nsummon = { template = "dummy" }', 3),
        ('target = "self"\nteleport_home = true', 0),
        ('target = "friend"\naura = "glow"', 0),
        ("interrupt = true", 0),
        ("", 3),
    ],
)
def test_it_casts_again_only_what_would_do_some_good(fight, keys, count):
    assert len(casts(fight(keys, "wait 4s", toml="[auras.glow]", picture="PFH..."))) == count


def test_it_interrupts_a_cast(fight):
    run = fight(
        "interrupt = true",
        "as mob cast slow hero",
        "wait 500ms",
        toml="[spells.slow]\ncast_ms = 3000",
    )
    assert run.one("cast_failed").caster == "mob"


@pytest.mark.parametrize(
    ("shape", "yards", "count"), [("circle", 2, 1), ("circle", 1, 0), ("cone", 2, 1)]
)
def test_it_casts_an_area_around_itself_only_when_its_target_is_inside(fight, shape, yards, count):
    keys = 'target = "self"\n'
    keys += f'area = {{ shape = "{shape}", radius_yards = {yards}, around = "caster" }}'
    assert len(casts(fight(keys, "wait 500ms", picture="H.FP"))) == count


@pytest.mark.parametrize(
    ("ai", "mana", "x"), [("damage", 10, 11), ("damage", 9, 16), ("tank", 10, 16)]
)
def test_it_stands_off_at_the_range_of_what_it_can_pay_for_unless_it_tanks(fight, ai, mana, x):
    keys = "range_yards = 10\nmana_pct = 10\ninterrupt = true"
    assert fight(keys, "wait 3s", picture="PF" + "." * 19 + "H", ai=ai, own=f"mana = {mana}").actor(
        "member"
    ).at == (x, 0)


HEAL = 'target = "friend"\nheal = 1\nrange_yards = 3\n'


def test_a_healer_walks_up_to_one_below_70_percent(fight):
    run = fight(HEAL, "gm hit hero 30", "wait 1s", picture="P......FH", ai="healer")
    assert casts(run) == []
    assert (casts(run.play("gm hit hero 1", "wait 1s")), run.actor("member").at) == (
        ["hero"],
        (3, 0),
    )


def test_a_healer_keeps_a_chain_for_two_and_heals_the_lower_share(fight):
    run = fight(
        HEAL + "chain = {}", "gm set hero max_health=1000 health=499", "wait 1s", ai="healer"
    )
    assert casts(run) == []
    assert casts(run.play("gm hit member 50", "wait 500ms")) == ["hero"]


@pytest.mark.parametrize(
    ("keys", "line"),
    [('aura = "freeze"', "gm aura hero freeze"), ("mana = 101", ""), ("", "gm kill hero")],
)
def test_a_healer_does_not_set_off_for_nothing(fight, keys, line):
    run = fight(HEAL + keys, "gm hit hero 50", line, "wait 1s", picture="P......FH", ai="healer")
    assert run.all("moved") == []


# Rows


@pytest.fixture
def boss(arena):
    def start(rows, *lines, picture="Ha....b", ai="creature", toml=""):
        cast = {
            "H": ("mob", f'team = "enemy"\nai = "{ai}"\nspeed_yards = 0\nmax_mana = 10'),
            "F": ("friend", MOB),
        }
        toml = f"[spells.zap]\ndamage = 1\n{toml}\n[actors.mob.ai_rows]\n{rows}"
        return arena(picture, toml, cast=cast, include=("pack:base",)).play(*lines)

    return start


@pytest.mark.parametrize(("health", "fires"), [(19, False), (20, True), (30, True), (31, False)])
def test_a_health_row_includes_both_ends(boss, health, fires):
    run = boss(
        'r = { when = "health", health_pct = [20, 30], say = "x" }',
        f"gm set mob health={health}",
        "gm threat mob a",
        "wait 500ms",
    )
    assert len(run.all("said")) == fires


@pytest.mark.parametrize(("x", "fires"), [(1, False), (2, True), (4, True), (5, False)])
def test_a_range_row_includes_both_ends(boss, x, fires):
    run = boss(
        'r = { when = "range", range_yards = [2, 4], say = "x" }',
        f"gm place a {x} 0",
        "gm threat mob a",
        "wait 500ms",
    )
    assert len(run.all("said")) == fires


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("gm threat friend a", ["friend"]),
        ("", []),
        ("gm threat friend a\ngm aura friend freeze", []),
    ],
)
def test_a_missing_aura_row_looks_at_friends_in_the_fight(boss, line, targets):
    rows = 'r = { when = "missing_aura", aura = "freeze", '
    rows += 'range_yards = [1, 5], cast = "x", target = "invoker" }'
    run = boss(
        rows,
        "gm config rules.threat.assist_yards=0",
        line,
        "gm threat mob a",
        "wait 500ms",
        picture="FHa",
        toml='[spells.x]\ntarget = "friend"',
    )
    assert casts(run) == targets


@pytest.mark.parametrize(("ai", "said"), [("creature", ["hello", "bye"]), ("none", [])])
def test_rows_need_an_ai(boss, ai, said):
    rows = 'r = { when = "aggro", say = "hello" }\ns = { when = "death", say = "bye" }'
    run = boss(rows, "gm threat mob a", "wait 500ms", "gm kill mob", ai=ai)
    assert [each.text for each in run.all("said")] == said


def test_a_row_explains_an_obstacle_again_after_it_has_cast_or_a_new_fight_has_begun(boss):
    run = boss(
        'r = { cast = "x", repeat_ms = 100 }',
        "gm threat mob b",
        "wait 1s",
        toml="[spells.x]\nrange_yards = 3",
    )
    run.play("gm place b 2 0", "wait 1s", "gm place b 6 0", "wait 1s", "gm kill b", "wait 1s")
    run.play("gm place a 6 0", "gm threat mob a", "wait 1s")
    assert [each.detail for each in run.all("why", about="ai")] == [
        f"{name} is 6 yd away, Mob's row r" for name in "BBA"
    ]


def test_a_row_that_is_set_off_with_nobody_to_cast_on_says_so_and_goes_on(boss):
    run = boss(
        'r = { when = "aggro", cast = "zap", target = "second_threat", '
        'remove_aura = "freeze", phase = 2 }',
        "gm aura mob freeze",
        "gm threat mob a",
        "wait 100ms",
    )
    assert (run.one("why").reason, run.one("why").detail) == ("no_target", "Mob's row r")
    assert (run.actor("mob").auras, run.actor("mob").phase) == ({}, 2)
    assert run.play("gm kill a").actor("mob").phase == 0


def test_a_triggered_row_goes_during_a_cast_and_a_plain_one_waits_in_silence(boss):
    rows = 'q = { cast = "slow" }\nr = { cast = "zap", first_ms = 100, triggered = true }\n'
    rows += 's = { cast = "zap", first_ms = 100 }'
    run = boss(rows, "gm threat mob a", "wait 2s", toml="[spells.slow]\ncast_ms = 950")
    assert ([each.ms for each in run.all("damage")], run.all("why")) == ([100, 1000], [])
