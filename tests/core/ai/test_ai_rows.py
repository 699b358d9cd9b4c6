import pytest

BOSS = {"B": ("boss", "max_health = 1000\nspeed_yards = 0")}
ZAP = "[spells.zap]\ndamage = 1\n"


def fight(arena, rows, picture="Babc"):
    return arena(picture, ZAP + rows, cast=BOSS).play("gm threat boss a")


def test_a_health_row_changes_phase_and_that_phases_rows_start_their_clocks(arena):
    run = fight(
        arena,
        """
        [actors.boss.ai_rows]
        calm = { phases = [0], first_ms = 500, repeat_ms = 1000, say = "calm" }
        turn = { when = "health", health_pct = [0, 50], phase = 2 }
        rage = { phases = [2], first_ms = 700, repeat_ms = 1000, say = "rage" }
        """,
    )
    run.play("wait 1s", "gm hit boss 499", "wait 1s", "expect no phase_changed", "gm hit boss 1")
    run.play("wait 2s")
    assert run.one("phase_changed").ms == 2250
    assert [(e.ms, e.text) for e in run.all("said")] == [
        (500, "calm"),
        (1500, "calm"),
        (2950, "rage"),
        (3950, "rage"),
    ]


def test_a_row_without_repeat_runs_once_a_fight(arena):
    run = fight(arena, '[actors.boss.ai_rows.once]\nsay = "hello"').play("wait 5s")
    assert len(run.all("said")) == 1
    run.play("gm kill a", "wait 1s", "gm threat boss b", "wait 5s")
    assert len(run.all("said")) == 2


def test_a_linked_row_runs_straight_after(arena):
    rows = '[actors.boss.ai_rows]\nx = { say = "now", then = "y" }\n'
    rows += 'y = { when = "link", cast = "zap" }'
    run = fight(arena, rows).play("wait 1s")
    assert run.one("said").ms == run.one("damage", spell="zap").ms


@pytest.mark.parametrize(
    ("target", "hit"),
    [
        ("victim", {"a"}),
        ("second_threat", {"b"}),
        ("last_threat", {"c"}),
        ("random", {"a", "b", "c"}),
        ("random_not_victim", {"b", "c"}),
    ],
)
def test_a_row_picks_its_target(arena, target, hit):
    run = fight(
        arena, f'[actors.boss.ai_rows.x]\ncast = "zap"\nrepeat_ms = 100\ntarget = "{target}"'
    )
    run.play("gm threat boss c", "gm threat boss b", "gm threat boss a", "wait 5s")
    assert {each.target for each in run.all("damage")} == hit


def test_a_row_that_cannot_cast_says_why_once_and_fires_when_it_can(arena):
    run = fight(arena, '[actors.boss.ai_rows.x]\ncast = "zap"', "B#a ...").play("wait 3s")
    assert (run.one("why").about, run.one("why").subject, run.one("why").reason) == (
        "ai",
        "zap",
        "no_sight",
    )
    run.play("gm place a 0 1", "wait for damage spell=zap within 250ms")


def test_a_range_row_waits_for_its_band(arena):
    rows = '[actors.boss.ai_rows.x]\nwhen = "range"\nrange_yards = [3, 4]\ncast = "zap"'
    run = fight(arena, rows, "B.a...").play(
        "wait 1s", "gm place a 5 0", "wait 1s", "expect no damage"
    )
    run.play("gm place a 3 0", "wait for damage within 250ms")


def test_a_lost_chance_is_explained(arena):
    run = fight(arena, '[actors.boss.ai_rows.x]\nsay = "hi"\nchance_pct = 0').play("wait 1s")
    assert (run.one("why").reason, run.all("said")) == ("chance", [])


def test_a_death_row_has_last_words(arena):
    run = fight(arena, '[actors.boss.ai_rows.x]\nwhen = "death"\nsay = "ugh"').play("gm kill boss")
    assert run.one("said").text == "ugh"


def test_a_controlled_creature_runs_no_rows_until_released(arena):
    run = fight(arena, '[actors.boss.ai_rows.x]\nfirst_ms = 100\ncast = "zap"')
    run.play("control boss", "wait 2s", "expect no damage", "release boss", "wait 250ms")
    assert run.one("damage").spell == "zap"


def test_a_victim_casting_row_waits_for_a_cast(arena):
    run = fight(arena, '[actors.boss.ai_rows.x]\nwhen = "victim_casting"\ncast = "zap"')
    run.play("wait 1s", "as b cast frostbolt boss", "wait 1s", "expect no damage spell=zap")
    run.play("as a cast frostbolt boss", "wait for damage spell=zap within 250ms")


def test_a_link_stops_at_a_row_that_is_out_of_phase(arena):
    rows = """
        [actors.boss.ai_rows]
        x = { phase = 1, then = "y" }
        y = { when = "link", phases = [1], say = "one", then = "z" }
        z = { when = "link", phases = [2], say = "two" }
    """
    assert fight(arena, rows).play("wait 1s").one("said").text == "one"


def test_a_line_names_whoever_set_it_off(arena):
    run = fight(arena, '[actors.boss.ai_rows.x]\nwhen = "aggro"\nsay = "Die, $N!"').play("wait 1s")
    assert run.one("said").text == "Die, A!"
