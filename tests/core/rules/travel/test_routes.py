"""Which place a name means, and which fields, gates and flights lead there. `a` travels."""

from functools import partial

import pytest

from tests.core.rules.yard import times, whys

AIR = """
[maps]
isle.rows = "..."
moon.rows = "..."
[actors]
port = { team = "neutral", map = "arena", at = [0, 0] }
far_master = { team = "neutral", map = "far", at = [0, 0] }
isle_master = { team = "neutral", map = "isle", at = [0, 0] }
moon_master = { team = "neutral", map = "moon", at = [0, 0] }
[flights]
port.links = ["far_master"]
far_master.links = ["isle_master"]
isle_master = {}
moon_master = {}
"""
"""A line of flight masters from 0,0 over `far` to `isle`, and one that is linked to nobody."""
RIDE = "use port\nchoose I need"


def gate(area, key="door", to_map="far", on="arena", to="[0, 0]"):
    return f'[gates.{key}]\nmap = "{on}"\narea = {area}\nto_map = "{to_map}"\nto = {to}\n'


@pytest.fixture
def trip(yard):
    return partial(yard, player="a")


def steps(run):
    return [each.to for each in run.all("moved")]


def test_of_two_actors_with_one_name_the_one_on_this_map_is_meant(trip):
    toml = '[actors]\nmob.name = "Twin"\nb.name = "Twin"'
    assert trip("Hab", toml, "gm place mob 0 0 far", "go to Twin").one("arrived").target == "b"


@pytest.mark.parametrize("here", ["arena", "far"])
def test_of_two_maps_in_one_zone_this_one_is_meant(trip, here):
    toml = '[maps]\narena.zone = "Vale"\nfar.zone = "Vale"'
    assert trip("a", toml, f"gm place a 0 0 {here}", "go to Vale").one("arrived").map == here


def test_the_walk_ends_on_the_nearest_field_of_a_gate(trip):
    run = trip("... ... ..a", gate("[0, 0, 0, 2]"), "go to far", "wait for arrived")
    assert steps(run) == [(1, 2), (0, 2)]


def test_the_way_to_someone_beyond_a_wall_may_lead_over_another_map(trip):
    toml = gate("[0, 0, 0, 0]") + gate("[3, 0, 3, 0]", "back", "arena", "far", "[3, 0]")
    run = trip(".a#..b", toml, "go to b", "wait for arrived target=b")
    assert [each.map for each in run.all("teleported")] == ["far", "arena"]


def test_there_is_no_way_to_someone_who_stands_beyond_a_gate_in_a_corridor(trip):
    run = trip("a..b", gate("[1, 0, 1, 0]"), "go to b")
    assert (run.one("refused").reason, steps(run)) == ("no_path", [])


def test_an_npc_walks_straight_over_such_a_gate(trip):
    run = trip("H..a", gate("[1, 0, 1, 0]"), "as mob go to a", "wait for arrived")
    assert steps(run) == [(1, 0), (2, 0)]


def test_there_is_no_way_out_of_a_map_that_no_gate_touches(trip):
    toml = '[maps.isle]\nrows = ".."\n' + gate("[1, 0, 1, 0]", on="isle")
    assert trip("a", toml, "go to far").one("refused").reason == "no_path"


def test_a_gate_whose_fields_are_all_walled_over_leads_nowhere(trip):
    run = trip("a..", gate("[2, 0, 2, 0]"), "gm terrain arena 2 0 2 0 wall", "go to far")
    assert (run.one("refused").reason, steps(run)) == ("no_path", [])


@pytest.mark.parametrize(
    ("line", "stops"), [("", ("Far", "Isle")), ("gm kill isle_master", ("Far",))]
)
def test_a_master_lists_the_living_masters_to_whom_its_links_lead(trip, line, stops):
    assert trip(".a", AIR, line, RIDE).actor("a").menu.options == (*stops, "Not now")


def test_a_flight_is_refused_when_a_master_on_its_way_has_died_since_it_was_offered(trip):
    run = trip(".a", AIR, RIDE, "gm kill far_master", "choose Isle")
    assert run.one("refused").reason == "no_path"


def test_nobody_takes_off_in_combat(trip):
    assert (
        trip(".aH", AIR, RIDE, "gm threat mob a", "choose Far").one("refused").reason == "in_combat"
    )


def test_taking_off_ends_a_walk(trip):
    run = trip(".a....", AIR, RIDE, "move 5 0", "choose Far", "wait 900ms")
    assert (steps(run), times(run, "flight_started"), run.all("flight_ended")) == (
        [(2, 0)],
        [0],
        [],
    )


@pytest.mark.parametrize(
    ("line", "words"), [("as mob cast zap a", "A is on a flight"), ("cast mend", "on a flight")]
)
def test_a_cast_at_or_by_a_passenger_says_that_it_is_on_a_flight(trip, line, words):
    assert trip(".aH", AIR, RIDE, "choose Far", line).one("cast_failed").detail == words


def test_a_chain_passes_over_a_passenger(trip):
    run = trip(".abH", f"{AIR}[spells.x]\nchain.targets = 2", RIDE, "choose Far", "as mob cast x b")
    assert whys(run) == [("a", "flying")]


def test_a_journey_goes_on_from_a_field_of_the_gate_that_it_meets_on_the_way_to_the_nearest(trip):
    run = trip("... .#~ ..a", gate("[0, 0, 2, 0]"), "go to far", "wait for arrived within 2s")
    assert steps(run)[-1] == (0, 0)


def test_nobody_swings_at_a_passenger(trip):
    run = trip(".a......H", AIR, "as mob attack a", RIDE, "choose Far", "gm place mob 2 0")
    assert run.play("wait 500ms").all("swung") == []


def test_one_who_is_no_flight_master_is_no_stop_though_a_link_names_it(trip):
    run = trip(".ab", AIR, RIDE, sets=['flights.port.links=["far_master", "b"]'])
    assert run.actor("a").menu.options == ("Far", "Isle", "Not now")
