"""When OpenMU's monster wakes, whom it takes, and where it walks. It decides every second."""

import pytest

LICH = 'ai = "openmu"\nattack_damage = 10\nswing_ms = 1000\nmax_health = 1000\naggro_yards = 6'
STROLLS = "wander_fields = 1"


@pytest.fixture
def lair(arena):
    def start(picture, keys="", toml="", **options):
        toml = f"[rules]\nmelee_yards = 1\n[actors.lich]\n{keys}\n{toml}"
        cast = {"L": ("lich", LICH)}
        return arena(picture, toml, cast=cast, include=(), **options)

    return start


def targets(run):
    return [each.target for each in run.all("targeted", actor="lich")]


def fields(run):
    return [each.to for each in run.all("moved", actor="lich")]


def line_of(gap, upright, order):
    """Draw the lich and a player `gap` fields apart, a little way in from the map's corner."""
    cells = [".", ".", *["L", *"." * (gap - 1), "a"][::order], ".", "."]
    if upright:
        return " ".join(f"..{each}" for each in cells)
    return " ".join(["." * len(cells)] * 2 + ["".join(cells)])


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("gap", "watched"), [(12, True), (13, False)])
def test_it_takes_turns_while_a_player_is_within_12_fields_on_any_side(
    lair, upright, order, gap, watched
):
    run = lair(line_of(gap, upright, order), STROLLS).play("wait 1100ms")
    assert bool(fields(run)) is watched


def test_its_first_turn_comes_a_swing_time_after_a_player_is_seen(lair):
    run = lair("L" + "." * 12 + "a").play("wait 1300ms", "gm place a 1 0", "wait 2s")
    # It is looked for at 50 ms, and every 250 ms from then.
    assert run.one("targeted").ms == 1550 + 1000


def test_it_forgets_its_target_when_nobody_is_near_and_wakes_again(lair):
    run = lair("La" + "." * 12).play("wait 1100ms", "gm place a 13 0", "wait 1s")
    assert targets(run) == ["a", None]
    assert targets(run.play("gm place a 1 0", "wait 1500ms")) == ["a", None, "a"]


def test_one_that_is_given_this_ai_later_starts_to_take_turns(lair):
    run = lair("La", 'ai = "none"').play("wait 1100ms")
    assert targets(run) == []
    assert targets(run.play('gm set lich ai="openmu"', "wait 1100ms")) == ["a"]


def test_one_that_comes_under_control_keeps_the_target_that_it_is_given(lair):
    run = lair("Lab").play("wait 1100ms", "control lich", "as lich attack b", "wait 2s")
    assert targets(run) == ["a", "b"]


@pytest.mark.parametrize(("line", "taken"), [("", "b"), ("gm kill b", "a")])
def test_it_takes_the_nearest_of_the_living(lair, line, taken):
    assert targets(lair("a..L.b").play(line, "wait 1100ms")) == [taken]


@pytest.mark.parametrize(("x", "taken"), [(6, ["a"]), (7, ["a", "b"])])
def test_it_keeps_its_target_up_to_the_edge_of_its_view(lair, x, taken):
    run = lair("La.b....", "speed_yards = 0").play("wait 1100ms", f"gm place a {x} 0", "wait 1s")
    assert targets(run) == taken


def test_it_lets_go_of_a_target_that_steps_into_a_safezone(lair):
    run = lair("Las").play("wait 1100ms", "as a move 2 0", "wait 1s")
    assert targets(run) == ["a", None]


@pytest.mark.parametrize(("picture", "taken"), [("L...a", ["a"]), ("L....a", [])])
def test_its_view_is_in_yards(lair, picture, taken):
    assert targets(lair(picture, yards=2).play("wait 1100ms")) == taken


def test_it_attacks_what_is_in_its_reach_though_beyond_its_view(lair):
    run = lair("L........a", "attack_range_fields = 9").play("wait 1100ms")
    assert targets(run) == ["a"]


@pytest.mark.parametrize(("picture", "taken"), [("L.....a", ["a"]), ("L......a", [])])
def test_a_hit_turns_it_only_on_someone_in_its_view(lair, picture, taken):
    run = lair(picture, toml="[spells.zap]\ndamage = 1").play("as a cast zap lich")
    assert targets(run) == taken


def test_a_second_attacker_does_not_turn_it(lair):
    run = lair("Lab", toml="[spells.zap]\ndamage = 1")
    assert targets(run.play("as a cast zap lich", "as b cast zap lich")) == ["a"]


@pytest.mark.parametrize("line", ["gm aura lich stun", "as lich cast slow a"])
def test_it_takes_no_decision_while_it_is_stunned_or_casting(lair, line):
    run = lair("La", toml="[spells.slow]\ncast_ms = 5000").play(line, "wait 1100ms")
    assert targets(run) == []


def test_it_takes_no_decision_while_it_walks(lair):
    run = lair("L.....a", "speed_yards = 1").play("as lich move 4 0", "wait 2500ms")
    assert targets(run) == []


@pytest.mark.parametrize(
    ("keys", "reach"), [("", 1), ("attack_range_fields = 0", 1), ("attack_range_fields = 2", 2)]
)
def test_it_walks_to_a_field_within_its_range_of_its_target(lair, keys, reach):
    ends = set()
    for seed in range(12):
        run = lair("L....a...", f"{keys}\nspeed_yards = 20", seed=seed).play("wait 1500ms")
        ends.add(run.actor("lich").at[0] - 5)
    assert ends == set(range(-reach, reach + 1)) - {0}


def test_a_stroll_goes_to_any_neighbouring_field(lair):
    run = lair("...#a .L.#. ...#.", f"{STROLLS}\naggro_yards = 0\nswing_ms = 250")
    run.play(*["wait 250ms\ngm place lich 1 1"] * 40)
    assert set(fields(run)) == {(x, y) for x in range(3) for y in range(3)} - {(1, 1)}


def test_a_stroll_is_drawn_among_the_floor_outside_safezones(lair):
    run = lair("sss#a #L.#. ##s#.", f"{STROLLS}\naggro_yards = 0")
    assert fields(run.play(*["wait 1100ms\ngm place lich 1 1"] * 5)) == [(2, 1)] * 5


def test_it_does_not_walk_through_a_safezone(lair):
    assert fields(lair("L.s..a.").play("wait 3s")) == []


@pytest.mark.parametrize(("depth", "walks"), [(11, True), (12, False)])
def test_it_walks_no_further_than_24_fields_round_a_wall(lair, depth, walks):
    # Down, three across and up again to the field below the player: 2 × depth + 2 steps.
    picture = " ".join(["L##a", *[".##."] * (depth - 1), "...."])
    assert bool(fields(lair(picture).play("wait 1100ms"))) is walks


@pytest.mark.parametrize("line", ["gm aura lich freeze", "gm set lich wander_fields=0"])
def test_it_does_not_stroll_when_it_is_frozen_or_has_no_range_to(lair, line):
    assert fields(lair("L........a", STROLLS).play(line, "wait 2500ms")) == []


def test_it_runs_a_row_on_the_turn_after_its_trigger_holds(lair):
    run = lair("La", 'ai_rows.cry = { when = "health", health_pct = [0, 50], say = "Ow" }')
    assert run.play("wait 1500ms", "gm hit lich 500", "wait 1s").one("said").ms == 2050


def test_it_is_woken_far_from_the_maps_diagonal_too(lair):
    assert targets(lair("." * 20 + "La").play("wait 1100ms")) == ["a"]


def test_it_stops_strolling_once_the_player_has_gone(lair):
    run = lair("L.#" + "." * 8 + "a....", STROLLS).play("wait 1100ms", "gm place a 15 0", "wait 3s")
    assert fields(run) == [(1, 0)]


def test_one_that_comes_under_control_stops_strolling(lair):
    run = lair("L.........a", STROLLS).play("wait 1100ms", "control lich", "wait 3s")
    assert fields(run) == [(1, 0)]


@pytest.mark.parametrize("line", ["gm set a team=enemy", "gm place a 1 0 far"])
def test_a_tick_from_one_whom_it_can_no_longer_fight_does_not_turn_it(lair, line):
    toml = 'map = "arena"\n[actors.a]\nmap = "arena"\n[maps.far]\nrows = ".."\n'
    toml += '[spells.sting]\naura = "venom"\n[auras.venom]\ndamage = 1\ntick_ms = 100'
    run = lair("La", toml=toml).play("as a cast sting lich", line, "wait 100ms")
    assert (run.one("damage").target, targets(run)) == ("lich", [])
