"""How AI closes in, and steps off someone else's field. The wolf hunts `a`."""

PULL = "gm threat wolf a"
FOLLOWS = '[actors.b]\nai = "damage"\n'
GATE = '[gates.door]\nmap = "arena"\narea = [0, 0, 0, 0]\nto_map = "far"\nto = [0, 0]\n'


def steps(run, actor="wolf"):
    return [each.to for each in run.all("moved", actor=actor)]


def test_it_walks_without_a_break_and_stops_on_the_first_field_in_reach(yard):
    run = yard("W" + "." * 9 + "a", "", PULL, "wait 2s")
    assert [(each.ms, each.to[0]) for each in run.all("moved")] == [
        (250 + 150 * step, step + 1) for step in range(5)
    ]


def test_it_stops_after_one_step_if_that_is_enough(yard):
    assert steps(yard("W.....a", "[actors.wolf]\nspeed_yards = 20", PULL, "wait 1s")) == [(1, 0)]


def test_a_diagonal_neighbour_is_near_enough_however_short_the_limit(yard):
    toml = f"{FOLLOWS}[rules.party]\nfollow_yards = 0"
    assert steps(yard("a. .b", toml, "wait 1s", player="a"), "b") == []


def test_a_root_keeps_it_from_setting_off(yard):
    assert steps(yard("W......a", "", "gm aura wolf freeze", PULL, "wait 1s")) == []


def test_it_steps_off_a_shared_field_to_one_at_the_very_edge_of_its_reach(yard):
    run = yard(".W~~~aH", "", "gm place mob 1 0", PULL, "wait 1s")
    assert steps(run) == [(0, 0)]


def test_a_follower_who_is_rooted_on_a_gate_does_not_go_through(yard):
    run = yard(".ab", FOLLOWS + GATE, "gm place b 0 0", "gm aura b freeze 0s", player="a")
    assert run.play("gm place a 5 0 far", "wait 6s").actor("b").map == "arena"


def test_a_follower_on_its_way_elsewhere_turns_to_the_gate_that_its_leader_took(yard):
    run = yard(".ab" + "." * 20, FOLLOWS + GATE, "gm place a 22 0", "wait 500ms", player="a")
    run.play("gm place a 5 0 far", "wait 1500ms")
    assert run.actor("b").map == "far"
