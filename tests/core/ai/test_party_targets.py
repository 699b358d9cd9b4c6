"""Whom party AI attacks, who leads it, and which map it makes for."""

import pytest

ROLE = 'template = "dummy"\nattack_damage = 1\nai = '
IDLE = 'ai = "none"\nmax_health = 9999'
KEYS = {
    "P": ("hero", 'template = "dummy"'),
    "D": ("rogue", f'{ROLE}"damage"'),
    "E": ("mage", f'{ROLE}"damage"'),
    "T": ("tank", f'{ROLE}"tank"'),
    "X": ("x", IDLE),
    "Y": ("y", IDLE),
    "Z": ("z", IDLE),
    "W": ("wolf", "max_health = 9999"),
    "V": ("vixen", "max_health = 9999"),
}
CAST = {letter: (key, f'{keys}\nmap = "arena"') for letter, (key, keys) in KEYS.items()}
SHIELD = "[auras.shield]\ndamage_taken_pct = -100\n"
WINGS = """
[maps]
west.rows = "....."
east.rows = "....."
[gates]
to_west = { map = "arena", area = [0, 0, 0, 0], to_map = "west", to = [0, 0] }
to_east = { map = "arena", area = [4, 0, 4, 0], to_map = "east", to = [0, 0] }
[actors.bat]
map = "east"
at = [4, 0]
max_health = 9999
"""
"""A gate at 0,0 leads to an empty map, and one at 4,0 to a map with a bat."""


@pytest.fixture
def party(arena):
    def start(picture, *lines, toml="", sets=()):
        player = "hero" if "P" in picture else None
        run = arena(picture, SHIELD + toml, cast=CAST, include=(), player=player, sets=sets)
        return run.play(*lines)

    return start


def fighting(*enemies):
    return "\n".join(f"gm threat {each} hero" for each in enemies)


def targets(run, actor):
    return [each.target for each in run.play("wait 500ms").all("targeted", actor=actor)]


def pullers(run):
    """Return the members who have set off for a fight that has not begun."""
    run.play("wait 500ms")
    assert run.all("combat_changed") == []
    return [each.actor for each in run.all("targeted")]


def warps(run):
    return {each.actor: each.map for each in run.play("wait 1500ms").all("teleported")}


@pytest.mark.parametrize(("picture", "member"), [("PD.YX", "rogue"), ("PT.YX", "tank")])
def test_with_nothing_else_to_go_by_it_takes_the_nearest_in_the_fight(party, picture, member):
    assert targets(party(f"{picture} Z....", fighting("x", "y")), member) == ["y"]


def test_a_damage_dealer_takes_the_players_target(party):
    assert targets(party("PD.YX", fighting("x", "y"), "attack x"), "rogue") == ["x"]


@pytest.mark.parametrize(("picture", "taken"), [("PDY.XT", "x"), ("PDY.XE", "y")])
def test_it_takes_a_tanks_target_but_not_another_damage_dealers(party, picture, taken):
    run = party(picture, fighting("x", "y"), "gm aura rogue stun 500ms", "wait 500ms")
    assert targets(run, "rogue") == [taken]


def test_a_damage_dealer_keeps_its_target_when_the_player_turns_to_another(party):
    run = party("PD.YX", fighting("x", "y"), "wait 500ms", "attack x")
    assert targets(run, "rogue") == ["y"]


def test_it_leaves_a_target_that_is_not_fighting_for_one_that_is(party):
    run = party("YPD" + "." * 15 + "X", "attack x", "wait 300ms", fighting("y"))
    assert targets(run, "rogue") == ["x", "y"]


def test_it_attacks_the_invincible_only_when_all_are(party):
    lines = fighting("x", "y"), "gm aura y shield"
    assert targets(party("PD.YX", *lines), "rogue") == ["x"]
    assert targets(party("PD.YX", *lines, "gm aura x shield"), "rogue") == ["y"]


def test_an_aura_that_is_no_shield_does_not_put_it_off(party):
    run = party("PD.YX", fighting("x", "y"), "gm aura y freeze")
    assert targets(run, "rogue") == ["y"]


def test_it_stops_attacking_an_idle_target_when_the_player_does(party):
    run = party("PD..........X", "attack x", "wait 300ms", "stop")
    assert targets(run, "rogue") == ["x", None]


def test_a_tank_turns_to_whatever_attacks_someone_else(party):
    run = party("PT.YX", fighting("x", "y"), "as y attack tank", "wait 500ms", "as x attack hero")
    assert targets(run, "tank") == ["y", "x"]


@pytest.mark.parametrize("victim", ["hero", "tank"])
def test_a_tank_keeps_its_target_when_a_nearer_one_is_no_more_urgent(party, victim):
    run = party("PT.YX", fighting("x"), f"as x attack {victim}", "wait 500ms")
    assert targets(run.play(fighting("y"), f"as y attack {victim}"), "tank") == ["x"]


def test_a_tank_leaves_a_loose_enemy_that_it_cannot_hurt(party):
    run = party("PT.YX", fighting("x", "y"), "as x attack hero", "wait 500ms", "gm aura x shield")
    assert targets(run, "tank") == ["x", "y"]


@pytest.mark.parametrize(
    ("line", "puller"),
    [
        ("", "tank"),
        ('gm set tank ai="damage"', "rogue"),
        ('gm set tank ai="none"\ngm set rogue ai="none"', "mage"),
        ("gm kill tank", "rogue"),
        ("gm set tank npc=true", "rogue"),
        ("gm set tank npc=true\ngm set rogue npc=true\ngm set mage npc=true", "tank"),
    ],
)
def test_the_first_living_tank_pulls_or_else_the_first_member_and_players_before_npcs(
    party, line, puller
):
    assert pullers(party("DET" + "." * 15 + "W", line)) == [puller]


def test_the_party_pulls_for_itself_once_its_player_is_dead(party):
    run = party("PDT" + "." * 15 + "W")
    assert pullers(run) == []
    assert pullers(run.play("gm kill hero")) == ["tank"]


def test_a_controlled_enemy_does_not_lead_the_party(party):
    assert pullers(party("DT" + "." * 15 + "WV", "control vixen")) == ["tank"]


@pytest.mark.parametrize(
    ("line", "pulled"),
    [
        ("", "vixen"),
        ("gm kill vixen", "wolf"),
        ("gm set vixen object=true", "wolf"),
        ("gm terrain arena 0 0 0 0 safezone", "wolf"),
        ("gm terrain arena 1 0 1 0 water", "wolf"),
    ],
)
def test_it_pulls_the_nearest_living_creature_that_it_can_walk_up_to_and_fight(party, line, pulled):
    assert targets(party("V" + "." * 11 + "T" + "." * 14 + "W", line), "tank") == [pulled]


def test_it_keeps_to_its_pull_when_another_creature_comes_nearer(party):
    run = party("T" + "." * 20 + "WV", "wait 300ms", "gm place vixen 12 0")
    assert targets(run, "tank") == ["wolf"]


def test_it_does_not_pull_a_creature_that_is_evading(party):
    sets = ["actors.wolf.leash_yards=1", "actors.wolf.speed_yards=1", "actors.tank.speed_yards=0"]
    run = party("T" + "." * 12 + "W", "gm threat wolf tank", "gm place wolf 7 0", sets=sets)
    assert targets(run.play("wait for evaded", "wait 500ms"), "tank")[-1:] in ([], [None])


def test_with_no_player_all_make_for_the_map_that_has_enemies(party):
    assert warps(party(".TD..", toml=WINGS)) == {"tank": "east", "rogue": "east"}


@pytest.mark.parametrize(
    "line",
    [
        "gm kill bat",
        'gm set bat team="neutral"',
        "gm terrain east 4 0 4 0 safezone",
        "gm set tank npc=true\ngm set rogue npc=true",
    ],
)
def test_it_stays_when_there_is_nothing_to_fight_elsewhere_or_it_cannot_use_gates(party, line):
    assert party(".TD..", line, "wait 1s", toml=WINGS).all("moved") == []


def test_it_stays_with_a_player_though_another_map_has_enemies(party):
    assert warps(party(".PD..", toml=WINGS)) == {}


def test_it_follows_a_player_to_a_map_with_no_enemies(party):
    assert warps(party(".PD..", "move 0 0", toml=WINGS)) == {"hero": "west", "rogue": "west"}


def test_it_does_not_walk_to_where_a_player_stands_on_a_map_that_it_cannot_reach(party):
    toml = '[maps.far]\nrows = "...................."'
    run = party("PD" + "." * 18, "gm place hero 19 0 far", "wait 1s", toml=toml)
    assert run.all("moved") == []


def test_the_others_stay_with_a_puller_who_has_something_to_pull_here(party):
    run = party(".D...T" + "." * 20 + "W", toml=WINGS)
    assert warps(run.play("gm aura tank freeze")) == {}


def test_a_puller_moves_on_from_enemies_that_it_cannot_reach(party):
    assert warps(party(".T...#W", toml=WINGS)) == {"tank": "east"}


@pytest.mark.parametrize(("x", "follows"), [(8, False), (9, True)])
def test_it_follows_a_player_who_is_over_8_yards_off(party, x, follows):
    run = party("DP........", f"gm place hero {x} 0", "wait 1s")
    assert bool(run.all("moved")) is follows


def test_a_puller_takes_no_round_trip_for_enemies_that_it_cannot_reach(party):
    back = '[gates.back]\nmap = "west"\narea = [4, 0, 4, 0]\nto_map = "arena"\nto = [1, 0]'
    assert party(".T...#W", "gm kill bat", "wait 1s", toml=WINGS + back).all("moved") == []
