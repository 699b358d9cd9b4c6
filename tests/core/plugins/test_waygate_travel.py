from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drypull_core.plugins.waygate.events import Outcome
from tests.waygates import menu, start, with_table

AT_STORMWIND = "gm goto hero 1"
PICK_IRONFORGE = 'say .waygate\nchoose "Eastern Kingdoms"\nchoose "Ironforge"'
FIGHT = "gm spawn sentinel 10 7\ngm threat sentinel_1 hero"
PURSE = 100_000
DEBUG = ("waygate.debug=true", "actors.hero.gm=true")


def test_stormwind_to_ironforge_costs_84_copper_after_the_wait():
    run = start().play(AT_STORMWIND, PICK_IRONFORGE, "wait 3450ms")
    run.play("expect actor hero map=dest_1 pose=channelling", "expect no money", "wait 50ms")
    assert run.one("travel_started").cost == 84
    assert (run.one("money").change, run.one("travel_ended").outcome) == (-84, "arrived")
    assert (run.one("visual").kind, run.one("visual").kit) == ("rune", 267)
    run.play("expect actor hero map=dest_2 pose=null progress=null gcd_ends_ms=0")
    run.play("expect no cast_started")


@pytest.mark.parametrize(
    ("destination", "sets", "copper"),
    [
        (9, (), 5000),
        (1, (), 25),
        (9, ("waygate.cross_map_cost_copper=3",), 25),
        # From one yard along +x: the root of 3913² + 1569² is 4215.8.
        (2, ("waygate.cost_per_yard=1",), 4215),
    ],
)
def test_cost_is_by_the_yard_or_flat_and_never_below_the_minimum(destination, sets, copper):
    run = start(*sets).play(AT_STORMWIND, f"say .waygate-direct {destination}", "wait 4s")
    assert run.one("money").change == -copper


def test_the_cost_is_worked_out_afresh_at_the_end():
    run = start().play(AT_STORMWIND, PICK_IRONFORGE, "gm config waygate.cost_per_yard=0.04")
    assert run.play("wait 4s").one("money").change == -168


def test_the_menu_comes_from_a_portal_beside_the_player_and_lists_continents_in_order():
    run = start().play("say .waygate")
    portal, hero = run.actor(menu(run).source), run.actor("hero")
    assert run.world.actors[portal.key].spec.entry == 911_001
    assert max(abs(a - b) for a, b in zip(portal.at, hero.at, strict=True)) == 1
    assert menu(run).options == (
        "Eastern Kingdoms", "Kalimdor", "Outland", "Northrend", "I changed my mind...",
    )  # fmt: skip


def test_the_exodar_is_listed_under_kalimdor_with_its_price():
    run = start().play("say .waygate", "choose Kalimdor")
    assert menu(run).options[:2] == ("Darnassus (50s)", "The Exodar (50s)")
    assert (menu(run).codes[:2], menu(run).options[-1]) == ((3, 4), "« Back")
    assert "SilverIcon" in menu(run).labels[0]
    assert menu(run.play("choose Back")).options[0] == "Eastern Kingdoms"


def test_a_continent_with_nothing_selectable_is_hidden_and_codes_stay():
    codes = menu(start().play("say .waygate")).codes
    run = start().play(
        "gm unattune hero all", "gm attune hero 10", "gm attune hero 6", "say .waygate"
    )
    assert menu(run).codes == codes[-2:]
    assert run.one("why", subject="Kalimdor").reason == "wrong_faction"
    assert run.one("why", subject="Outland").reason == "not_attuned"


def test_a_change_of_faction_applies_at_once():
    run = start().play("say .waygate", "gm set hero faction=horde", "choose Kalimdor")
    assert menu(run).codes[:-1] == (6, 39, 45)
    assert run.one("why", subject="Darnassus").reason == "wrong_faction"


def test_the_portal_and_its_menu_go_after_fifteen_seconds():
    run = start().play("say .waygate", "wait 14950ms", "expect no despawned", "wait 50ms")
    assert (run.one("despawned").actor, menu(run)) == ("waygate_portal_1", None)


def test_the_portal_goes_on_a_pick_and_a_second_takes_the_place_of_the_first():
    run = start().play("say .waygate", PICK_IRONFORGE, "expect 2 despawned")
    assert menu(run) is None


def test_a_long_list_runs_over_pages_and_loses_nobody(tmp_path):
    rows = "".join(f"{n},Camp {n},Zone,Outland,530,{n},0,\n" for n in range(1, 41))
    run = with_table(tmp_path, "id,name,zone,continent,map,x,y,faction\n" + rows)
    first = menu(run.play("gm attune hero all", "say .waygate", "choose Outland"))
    second = menu(run.play("choose More"))
    assert len(first.options) == 32
    assert first.codes[:-2] + second.codes[:-1] == tuple(range(1, 41))


def test_before_the_finale_the_network_is_dormant():
    run = start(name="wardens").play("gm attune hero 1", "say .waygate", "say .waygate-direct 1")
    run.play("expect 2 message text~dormant text~Aemos text~Hillsbrad", "expect no gossip_shown")
    run.play("expect no travel_started", "gm config waygate.require_intro_quest=false")
    assert menu(run.play("say .waygate")) is not None


OUTCOMES = {
    "moved": "move 16 7",
    "changed_map": "gm goto hero 15",
    "in_combat": FIGHT,
    "dead": "gm kill hero",
    "disabled": "gm config waygate.enable=false",
    "not_attuned": "gm unattune hero 2",
    "wrong_faction": "gm set hero faction=horde",
    "cannot_afford": "gm config waygate.min_cost_copper=100001",
    "destination_gone": "gm despawn stone_2",
}


@pytest.mark.parametrize("outcome", [each for each in get_args(Outcome) if each != "arrived"])
def test_each_failed_wait_runs_its_time_keeps_the_money_and_clears_the_pose(outcome):
    run = start().play(AT_STORMWIND, PICK_IRONFORGE, OUTCOMES[outcome], "wait 5s")
    ended, hero = run.one("travel_ended"), run.actor("hero")
    assert (ended.outcome, ended.ms) == (outcome, 3500)
    assert (hero.copper, hero.pose, hero.progress) == (PURSE, None, None)
    assert hero.map != "dest_2"


@pytest.mark.parametrize(
    "reason", [each for each in OUTCOMES if each not in ("moved", "changed_map")]
)
def test_a_direct_pick_is_refused_in_the_same_words(reason):
    run = start().play(AT_STORMWIND, OUTCOMES[reason], "say .waygate-direct 2")
    assert (run.one("refused").reason, run.all("travel_started")) == (reason, [])


@pytest.mark.parametrize("reason", ["in_combat", "not_attuned", "wrong_faction", "cannot_afford"])
def test_a_stale_pick_from_the_menu_is_refused(reason):
    run = start().play(AT_STORMWIND, "say .waygate", "choose East", OUTCOMES[reason], "choose 2")
    assert (run.one("refused").reason, run.all("travel_started")) == (reason, [])


@pytest.mark.parametrize("steps", ["move 15 7", "move 18 7\nwait 1s\nmove 13 7"])
def test_two_yards_or_stepping_away_and_back_still_travels(steps):
    run = start().play(AT_STORMWIND, PICK_IRONFORGE, steps, "wait 4s")
    assert run.one("travel_ended").outcome == "arrived"


def test_exactly_enough_money_travels():
    run = start("actors.hero.copper=84").play(AT_STORMWIND, PICK_IRONFORGE, "wait 4s")
    run.play("expect actor hero map=dest_2 copper=0")


def test_a_second_pick_during_the_wait_is_refused():
    run = start().play(AT_STORMWIND, PICK_IRONFORGE, "wait 1s", "say .waygate-direct 9", "wait 9s")
    assert run.one("refused").reason == "already_travelling"
    assert (run.one("money").change, run.one("travel_ended").destination) == (-84, 2)


def test_no_flight_starts_during_the_wait():
    run = start().play(AT_STORMWIND, PICK_IRONFORGE, "go to uldaman", "wait 3s")
    assert (run.one("refused").reason, run.all("flight_started")) == ("busy", [])
    assert run.actor("hero").progress.label == "Waygate: Ironforge"


def test_relog_ends_the_wait():
    run = start().play(AT_STORMWIND, PICK_IRONFORGE, "relog", "wait 5s")
    assert run.one("travel_ended").outcome == "changed_map"
    run.play(f"expect actor hero pose=null copper={PURSE} map=dest_1")


def test_debug_mode_lists_everything_and_travels_at_once_and_free():
    run = start(*DEBUG, name="wardens").play("gm goto hero 1", FIGHT, "say .waygate", "choose Kal")
    assert len(menu(run).options) == 4 + 18 + 1
    assert menu(run).labels[2] == "Orgrimmar |cffff0000[debug]|r"
    run.play("choose Orgrimmar", "expect actor hero map=dest_6 pose=null", "expect no money")
    run.play("use stone_6", "expect attuned")


@pytest.mark.parametrize("half", DEBUG)
def test_debug_mode_needs_both_the_setting_and_the_rank(half):
    assert start(half).play("say .waygate-direct 5").one("refused").reason == "not_attuned"


@pytest.mark.parametrize("words", ["-direct", "-direct x", "-direct 1 2", "-direct ²", " relaod"])
def test_a_malformed_command_is_refused_with_its_form(words):
    assert ".waygate-direct ID" in start().play(f"say .waygate{words}").one("refused").detail


PLAY = [
    *["say .waygate-direct 2", "say .waygate-direct 9", "wait 3500ms", PICK_IRONFORGE] * 3,
    "say .waygate", "choose East", "choose 1", "choose 5", "say .waygate-direct 1", "close",
    "wait 500ms", "wait 2s", "move 16 7", "move 13 7", "relog", "gm goto hero 1", "gm kill hero",
    "gm set hero faction=horde", "gm set hero faction=alliance", "gm unattune hero 2",
    "gm attune hero all", "gm spawn sentinel 10 7", "go to dest_12", "use stone_2",
]  # fmt: skip


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PLAY), min_size=4, max_size=20))
def test_money_is_charged_once_for_each_arrival_and_never_otherwise(lines):
    run = start("actors.hero.copper=5200").play(AT_STORMWIND, *lines, "wait 3500ms")
    story = [
        each for each in run.events if each.type in ("travel_started", "money", "travel_ended")
    ]
    told = " ".join(getattr(each, "outcome", each.type) for each in story)
    for journey in told.split("travel_started")[1:]:
        assert journey.split() in (["money", "arrived"], *([each] for each in OUTCOMES))
    assert not told or told.startswith("travel_started")
    spent = -sum(each.change for each in run.all("money"))
    assert 0 <= run.actor("hero").copper == 5200 - spent
    assert run.actor("hero").pose is None


def test_gm_config_replaces_the_attunements_that_it_names_and_no_others():
    run = start().play("gm attune hero 15", "gm config waygate.min_cost_copper=1")
    run.play("say .waygate", "choose East", "expect gossip_shown options~Goldshire")
    run.play("gm config waygate.attuned.hero=[12]", "say .waygate", "choose East")
    assert [each.split(" (")[0] for each in menu(run).options] == ["Kharanos", "« Back"]


def test_a_character_with_no_faction_is_told_so(arena):
    settings = "[waygate]\nrequire_intro_quest = false\nattuned.a = [2]"
    run = arena("a.", settings, include=("pack:waygate",), sets=["actors.a.map=arena"])
    run.play("as a say .waygate-direct 2", "as a say .waygate")
    run.play('expect refused reason=wrong_faction detail~"A has no faction"')
    assert run.one("why", subject="Eastern Kingdoms").detail.endswith("A has none")


LOCK = "gm quest hero 912004 none"


def test_a_pick_from_a_menu_opened_before_the_network_was_locked_is_refused():
    run = start().play("say .waygate", "choose East", LOCK, "choose Ironforge")
    assert (run.one("refused").reason, run.all("travel_started")) == ("dormant", [])


def test_a_network_locked_during_the_wait_moves_and_charges_nobody():
    run = start().play("say .waygate-direct 2", LOCK, "wait for travel_ended outcome=disabled")
    run.play(f"expect actor hero map=dest_16 copper={PURSE} pose=null")


def test_using_the_portal_opens_its_menu_again_until_a_relog_takes_it_away():
    run = start().play("say .waygate", "close", "use waygate_portal_1", "expect 2 gossip_shown")
    run.play("expect no despawned", "relog", "expect despawned actor=waygate_portal_1")


def test_with_no_wait_a_journey_is_at_once_and_still_paid_for():
    run = start("waygate.channel_ms=0").play(AT_STORMWIND, "say .waygate-direct 2")
    run.play(f"expect actor hero map=dest_2 copper={PURSE - 84}", "expect no progress")
