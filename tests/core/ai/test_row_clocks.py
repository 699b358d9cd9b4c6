"""When a creature's rows start their clocks, and what a row does to the rest of its fight."""

import pytest

SPELLS = """
[spells]
zap = { damage = 1 }
bolt = { cast_ms = 1000 }
beam = { channel_ms = 1000 }
roar = { target = "self" }
mend = { target = "friend", heal = 1 }
jab = { range_yards = 2 }
"""
CAST = {"H": ("mob", "max_health = 100"), "F": ("friend", 'ai = "none"')}
PULL = "gm threat mob a"
HELLO = 'say = "Hello", first_ms = 500'


@pytest.fixture
def rows(arena):
    def start(*rows, picture="Hab", keys=""):
        toml = "\n".join(f"ai_rows.{number} = {{ {row} }}" for number, row in enumerate(rows))
        return arena(picture, f"{SPELLS}[actors.mob]\n{keys}\n{toml}", cast=CAST, include=())

    return start


def said(run):
    return [(each.ms, each.text) for each in run.all("said")]


def test_a_row_runs_after_its_first_wait_and_then_after_each_repeat(rows):
    run = rows('say = "Hi", first_ms = 350, repeat_ms = 450').play(PULL, "wait 1300ms")
    assert [ms for ms, _ in said(run)] == [350, 800, 1250]


@pytest.mark.parametrize("when", ["death", "evade", "kill", "summon_death"])
def test_a_row_that_waits_for_an_event_has_no_clock(rows, when):
    run = rows(
        "phase = 1", f'when = "{when}", say = "A"', f'when = "{when}", say = "B", phases = [1]'
    )
    assert said(run.play(PULL, "wait 500ms", "gm set mob level=2", "wait 500ms")) == []


def test_a_change_of_phase_leaves_the_clocks_of_rows_that_were_in_play(rows):
    run = rows("phase = 1, first_ms = 300", HELLO, f"{HELLO}, phases = [0, 1]")
    assert said(run.play(PULL, "wait 1s")) == [(500, "Hello")] * 2


def test_a_row_whose_phase_is_over_before_it_is_due_does_not_run(rows):
    run = rows("phase = 1, first_ms = 300", f'{HELLO}, phases = [0], cast = "jab"', picture="H...a")
    run.play(PULL, "wait 1s")
    assert (said(run), run.all("why")) == ([], [])


def test_entering_the_phase_that_it_is_in_is_no_change(rows):
    run = rows("phase = 1, repeat_ms = 100").play(PULL, "wait 500ms")
    assert run.one("phase_changed").phase == 1


def test_an_evade_ends_its_phase_and_a_death_does_not(rows):
    assert rows("phase = 1").play(PULL, "wait 100ms", "gm kill a").actor("mob").phase == 0
    assert rows("phase = 1").play(PULL, "wait 100ms", "gm kill mob").actor("mob").phase == 1


def test_the_return_to_phase_0_after_a_fight_starts_no_clock(rows):
    run = rows("phase = 1", f'{HELLO}, when = "health", phases = [0]')
    assert said(run.play(PULL, "wait 100ms", "gm kill a", "wait 1s")) == []


def test_an_aggro_row_does_not_run_when_the_first_blow_ends_the_fight(rows):
    assert said(rows('when = "aggro", say = "Hi"').play(PULL, "gm kill mob", "wait 100ms")) == []


def test_setting_another_key_in_a_fight_leaves_the_clocks_alone(rows):
    run = rows(HELLO).play(PULL, "wait 300ms", "gm set mob level=2", "wait 1s")
    assert said(run) == [(500, "Hello")]


def test_rows_start_their_clocks_when_their_actor_gains_an_ai_in_a_fight(rows):
    run = rows(HELLO, 'when = "death", say = "Bye"', keys='ai = "none"')
    run.play(PULL, "wait 300ms", 'gm set mob ai="creature"', "wait 1s")
    assert said(run) == [(800, "Hello")]


def test_a_row_that_comes_to_have_a_clock_in_a_fight_starts_it(rows):
    run = rows(f'{HELLO}, when = "health"', 'when = "death", say = "Bye"').play(PULL, "wait 600ms")
    run.play('gm set mob ai_rows.1.when="in_combat"', "wait 1s")
    assert said(run) == [(500, "Hello"), (650, "Bye")]


def test_gaining_an_ai_out_of_combat_starts_no_clock(rows):
    run = rows(f'{HELLO}, when = "health"', keys='ai = "none"')
    assert said(run.play('gm set mob ai="creature"', "wait 1s")) == []


@pytest.mark.parametrize("line", ["control mob", 'gm set mob ai="none"'])
def test_without_its_ai_it_has_no_words_for_a_kill_or_its_death(rows, line):
    run = rows('when = "kill", say = "Ha"', 'when = "death", say = "Oh"')
    run.play(line, "gm set a health=1", "as mob cast zap a", "gm kill mob")
    assert (len(run.all("died")), said(run)) == (2, [])


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ('when = "health"', "A"),
        ('when = "missing_aura", aura = "stun", range_yards = [1, 9]', "Friend"),
    ],
)
def test_a_line_names_another_who_set_it_off_and_else_the_victim(rows, row, name):
    run = rows(f'{row}, say = "$N!", first_ms = 300', picture="HaF")
    assert run.play(PULL, "gm threat friend a", "wait 500ms").one("said").text == f"{name}!"


def test_a_line_is_drawn_from_several(rows):
    run = rows('say = ["A", "B"], repeat_ms = 50').play(PULL, "wait 1s")
    assert {text for _, text in said(run)} == {"A", "B"}


def test_a_row_takes_an_aura_off_its_own_actor(rows):
    run = rows('remove_aura = "freeze"').play("gm aura mob freeze", "gm aura a freeze", PULL)
    assert run.play("wait 100ms").one("aura_removed").actor == "mob"


@pytest.mark.parametrize(
    ("row", "walks_on"),
    [
        ('cast = "zap"', True),
        ('cast = "bolt", triggered = true', True),
        ('cast = "bolt"', False),
        ('cast = "beam"', False),
        ('cast = "beam", triggered = true', False),
    ],
)
def test_a_chaser_stands_still_only_for_a_cast_that_takes_time(rows, row, walks_on):
    run = rows(f"{row}, first_ms = 550", picture="H" + "." * 20 + "a").play(PULL, "wait 700ms")
    # Its steps come at 250 ms and every 150 ms from then.
    assert (bool(run.all("moved", ms=700)), run.all("cast_failed")) == (walks_on, [])
    assert (run.actor("mob").cast is None) is walks_on


@pytest.mark.parametrize(
    ("row", "target"),
    [
        ('cast = "roar", target = "second_threat"', "mob"),
        ('cast = "mend"', "mob"),
        ('cast = "mend", target = "self"', "mob"),
        ('cast = "zap", target = "invoker", when = "aggro"', "a"),
    ],
)
def test_whom_a_row_casts_on_when_it_has_one_foe(rows, row, target):
    assert rows(row).play(PULL, "wait 100ms").one("cast_went").target == target


@pytest.mark.parametrize(("target", "taken"), [("second_threat", "b"), ("last_threat", "a")])
def test_a_place_on_the_threat_list_is_one_foe(rows, target, taken):
    run = rows(f'cast = "zap", target = "{target}", repeat_ms = 50', picture="Habc", keys="")
    run.play("gm config spells.zap.damage=0", PULL, "gm threat mob b", "gm threat mob c")
    assert {each.target for each in run.play("wait 500ms").all("cast_went")} == {taken}


def test_a_held_back_row_names_its_spell_the_obstacle_and_itself(rows):
    why = rows('cast = "jab"', picture="H...a").play(PULL, "wait 500ms").one("why")
    assert (why.about, why.subject, why.reason, why.actor) == ("ai", "jab", "out_of_range", "mob")
    assert why.detail.startswith("A is 4")
    assert why.detail.endswith("away, Mob's row 0")


def test_a_row_with_no_spell_is_named_by_its_key(rows):
    why = rows('say = "Hi", chance_pct = 0').play(PULL, "wait 100ms").one("why")
    assert (why.subject, why.reason, why.detail) == ("0", "chance", "0%, Mob's row 0")


def test_a_row_that_is_held_back_does_not_hold_up_the_next(rows):
    run = rows('cast = "jab"', 'say = "Hi"', picture="H...a").play(PULL, "wait 100ms")
    assert said(run) == [(50, "Hi")]


def test_a_row_waits_for_its_actors_channel(rows):
    run = rows('cast = "beam"', 'cast = "zap", first_ms = 500').play(PULL, "wait 1500ms")
    assert run.one("channel_updated").cancelled is False
    assert run.one("cast_went", spell="zap").ms >= 1050


def test_the_first_rows_run_a_tick_after_the_first_blow_though_it_has_not_yet_turned(rows):
    run = rows('cast = "zap"', 'when = "aggro", say = "Hi"').play("as a cast zap mob", "wait 100ms")
    assert (run.one("damage", target="a").ms, said(run)) == (50, [(50, "Hi")])


def test_an_actor_with_no_ai_has_no_aggro_row(rows):
    assert (
        said(rows('when = "aggro", say = "Hi"', keys='ai = "none"').play(PULL, "wait 100ms")) == []
    )


def test_an_evade_row_finds_no_victim_to_cast_on(rows):
    run = rows('when = "evade", cast = "zap"').play(PULL, "gm kill a")
    assert run.one("why").reason == "no_target"


def test_on_a_leash_an_evade_row_runs_in_the_phase_of_the_fight(rows):
    bye = 'when = "evade", phases = [1], say = "Bye"'
    run = rows("phase = 1", bye, picture="Ha..", keys="leash_yards = 2")
    assert run.play(PULL, "gm place mob 3 0", "wait 300ms").one("said").text == "Bye"
