import pytest

from drypull_core.support.errors import BadInput

WALKER = {"P": ("hero", 'template = "dummy"\nattack_damage = 10')}
DOOR = {"D": ("door", 'speed_yards = 0\nai = "none"')}
BOLT = "[spells.bolt]\ndamage = 1\ngcd = false"


def reasons(run):
    return [each.reason for each in run.events if each.type in ("refused", "cast_failed")]


def test_a_wall_that_becomes_floor_can_be_walked_and_seen_through(arena):
    run = arena("P.#.D", BOLT, cast=WALKER | DOOR, player="hero").play("move 3 0", "cast bolt door")
    assert reasons(run) == ["no_path", "no_sight"]
    run.play("gm terrain arena 2 0 2 0 floor", "cast bolt door", "move 3 0", "wait 1s")
    assert (run.one("damage").target, run.actor("hero").at) == ("door", (3, 0))


def test_water_stops_a_walk_but_not_a_spell(arena):
    run = arena("P...D", BOLT, cast=WALKER | DOOR, player="hero")
    run.play("gm terrain arena 2 0 2 0 water", "move 3 0", "cast bolt door")
    assert (reasons(run), len(run.all("damage"))) == (["no_path"], 1)


def test_a_walker_goes_round_a_new_wall(arena):
    run = arena("P..... ......", cast=WALKER, player="hero")
    run.play("move 5 0", "gm terrain arena 3 0 3 0 wall", "wait 3s")
    steps = [each.to for each in run.all("moved")]
    assert (3, 1) in steps
    assert (3, 0) not in steps
    assert steps[-1] == (5, 0)


def test_a_walker_who_is_cut_off_stops_and_is_told(arena):
    run = arena("P.....", cast=WALKER, player="hero")
    run.play("move 5 0", "gm terrain arena 3 0 3 0 wall", "wait 3s")
    assert (run.actor("hero").at, reasons(run)) == ((1, 0), ["no_path"])


def test_a_creature_whose_home_is_walled_over_evades_to_the_field_beside_it(arena):
    run = arena("P......O", cast=WALKER | {"O": ("ogre", 'team = "enemy"\nai = "creature"')})
    run.play("gm threat ogre hero", "wait 2s", "gm terrain arena 7 0 7 0 wall", "gm kill hero")
    assert run.play("wait 3s").actor("ogre").at == (6, 0)


def test_a_spell_that_leads_home_stops_short_of_a_new_wall(arena):
    run = arena(
        "P...", "[spells.home]\ntarget = 'self'\nteleport_home = true", cast=WALKER, player="hero"
    )
    run.play("move 3 0", "wait 2s", "gm terrain arena 0 0 0 0 wall", "cast home")
    assert run.actor("hero").at == (1, 0)


def test_a_new_wall_puts_a_walker_aside_and_leaves_what_never_walks(arena):
    run = arena(".PD...", cast=WALKER | DOOR).play("gm terrain arena 2 0 1 0 wall")
    assert (run.actor("hero").at, run.actor("door").at) == ((0, 0), (2, 0))
    assert run.one("terrain_changed").area == (1, 0, 2, 0)


def test_an_area_outside_the_map_is_refused_and_changes_nothing(arena):
    run = arena("P..", cast=WALKER).play("gm terrain arena 1 0 3 0 wall")
    assert (reasons(run), run.all("terrain_changed")) == (["bad_value"], [])


def test_a_door_that_opens_and_shuts_leaves_one_change_in_the_view(arena):
    run = arena("P..", cast=WALKER)
    run.play(*[f"gm terrain arena 1 0 1 0 {kind}" for kind in ("wall", "floor", "water")])
    assert [each.terrain for each in run.view.terrain["arena"]] == ["water"]


IN_THE_WALL = '[actors.door]\nat = [4, 0]\nai = "none"\nspeed_yards = {}\n' + BOLT


def test_what_never_walks_may_stand_in_a_wall_and_be_reached_struck_and_cast_on(arena):
    run = arena("P...#.", IN_THE_WALL.format(0), cast=WALKER, player="hero")
    run.play("cast bolt door", "go to door", "wait for arrived within 2s", "attack door")
    assert (run.actor("hero").at, run.actor("door").health) == ((3, 0), 89)


def test_party_ai_walks_up_to_a_foe_in_a_wall(arena):
    tank = {"P": ("hero", 'team = "party"\nai = "tank"\nattack_damage = 100')}
    run = arena("P.........#", IN_THE_WALL.format(0).replace("4, 0", "10, 0"), cast=tank)
    run.play("wait for died actor=door within 5s")


def test_a_walker_may_not_start_in_a_wall(arena):
    with pytest.raises(BadInput, match="4,0 is blocked"):
        arena("P...#.", IN_THE_WALL.format(7), cast=WALKER)


GATE = """
maps.cellar.rows = "..#...\\n......\\n......"
[gates.stairs]
map = "arena"
area = [2, 0, 2, 0]
to_map = "cellar"
to_area = [1, 0, 3, 1]
min_level = 30
"""
ON_THE_ARENA = {"P": ("hero", 'template = "dummy"\nmap = "arena"')}


@pytest.mark.parametrize(("level", "ends_on"), [(29, "arena"), (30, "cellar")])
def test_a_gate_lets_in_from_its_level_up(arena, level, ends_on):
    run = arena("P..", GATE, cast=ON_THE_ARENA, player="hero", sets=[f"actors.hero.level={level}"])
    assert run.play("move 2 0", "wait 1s").actor("hero").map == ends_on
    assert len(run.all("gate_denied")) == (level < 30)


@pytest.mark.parametrize(
    ("layers", "fields"),
    [((), {(1, 0), (3, 0), (1, 1), (2, 1), (3, 1)}), (("pack:openmu",), {(1, 0)})],
)
def test_arrivals_cover_the_floor_of_the_area_less_its_far_edges_in_openmu(arena, layers, fields):
    run = arena("P..", GATE, cast=ON_THE_ARENA, player="hero", layers=layers)
    run.play("gm set hero level=30", *["gm place hero 1 0 arena", "wait 200ms", "move 2 0"] * 60)
    assert {each.to for each in run.all("teleported", map="cellar")} == fields


def test_a_gate_needs_somewhere_to_lead(arena):
    with pytest.raises(BadInput, match="to_area: it holds no field"):
        arena("P..", GATE.replace("1, 0, 3, 1", "2, 0, 2, 0"), cast=ON_THE_ARENA)
    with pytest.raises(BadInput, match="the key 'to' is missing"):
        arena("P..", GATE.replace("to_area = [1, 0, 3, 1]", ""), cast=ON_THE_ARENA)
