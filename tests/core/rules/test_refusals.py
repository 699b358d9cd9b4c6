"""Commands that cannot be carried out say why, and change nothing."""

import pytest

from drypull_core.support.errors import BadInput

WORLD = """
[maps.far]
rows = ".."
[actors]
a.map = "arena"
b.map = "arena"
hamhock.map = "arena"
[quests.errand]
giver = "b"
kills = { hamhock = 2 }
"""


@pytest.fixture
def run(arena):
    return arena("abH.#", WORLD, player="a")


@pytest.mark.parametrize(
    ("lines", "reason", "detail"),
    [
        ("gm kill b\ngm kill b", "dead", "B"),
        ("gm kill b\ngm hit b 1", "dead", "B"),
        ("gm kill b\ngm aura b stun", "dead", "B"),
        ("gm kill b\ngm threat hamhock b", "dead", "B"),
        ("gm kill hamhock\ngm threat hamhock b", "dead", "Hamhock"),
        ("gm threat a b", "bad_target", "A cannot fight B"),
        ("gm spawn dummy 4 0", "blocked", "4,0; the nearest free one is 3,0"),
        ("gm event hamhock data_set 1 2", "bad_value", "Hamhock runs no SmartAI script"),
        ("gm phase hamhock 12", "bad_value", "Hamhock runs no SmartAI script"),
        ("gm wave 3", "unknown_name", "no spawn area has wave 3"),
        ("gm kill a\nemote 1 hamhock", "dead", ""),
        ("gm place hamhock 0 0 far\nemote 1 hamhock", "out_of_range", "Hamhock is on another map"),
        ("gm kill a\nattack hamhock", "dead", ""),
        ("gm place hamhock 0 0 far\nattack hamhock", "bad_target", "Hamhock"),
        ("gm kill a\nuse b", "dead", ""),
        ("gm aura a stun\nuse b", "stunned", ""),
        ("gm kill b\nuse b", "target_dead", "B"),
        ("gm place b 0 0 far\nuse b", "out_of_range", "B is in Far"),
        ("gm threat hamhock a\nuse hamhock", "in_combat", "fighting Hamhock"),
        ("say .nonsense", "unknown_command", ".nonsense"),
        ("abandon errand", "quest_state", "it is not taken"),
        ("gm reward a errand\nabandon errand", "quest_state", "it is finished"),
        ("gm despawn b\ngo to b", "unknown_name", "b is not in the world"),
        ("gm aura a freeze\ngo to hamhock", "frozen", "to Hamhock"),
        ("go to far", "no_path", "to Far"),
    ],
)
def test_a_refusal_names_its_reason(run, lines, reason, detail):
    refused = run.play(lines).one("refused")
    assert (refused.reason, refused.detail, run.events[-1]) == (reason, detail, refused)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("gm phase hamhock 13", "from 0 to 12"),
        ("gm event hamhock data_set 1", "data_set FIELD VALUE"),
        ("gm event hamhock data_sat 1 2", "unknown event to stage"),
        ("go to dummy_x", "unknown place"),
        ("go to nobody_1", "unknown place"),
    ],
)
def test_a_line_that_could_never_work_is_bad_input(run, line, words):
    with pytest.raises(BadInput, match=words):
        run.play(line)


@pytest.mark.parametrize("text", ["...", ". x", "a.b", ".5"])
def test_only_a_dot_and_a_letter_make_a_command(run, text):
    assert run.play(f"say {text}").one("said").text == text


@pytest.mark.parametrize(("state", "kills"), [("taken", (0,)), ("complete", (2,)), ("failed", ())])
def test_staging_a_quest_sets_its_counts_and_it_can_be_abandoned(run, state, kills):
    run.play(f"gm quest a errand {state}", "abandon errand")
    updates = [(each.state, each.kills, each.accepted) for each in run.all("quest_updated")]
    assert updates == [(state, kills, False), ("none", (), False)]


def test_setting_the_finished_quests_replaces_them_and_leaves_those_under_way(run):
    run.play('gm set a rewarded=["errand"]', 'gm set a rewarded=["errand"]', "gm set a rewarded=[]")
    run.play("gm quest a errand taken", "gm set a rewarded=[]")
    assert [each.state for each in run.all("quest_updated")] == ["rewarded", "none", "taken"]


def test_setting_one_key_leaves_what_an_actor_has_gained_or_lost(run):
    run.play("gm set a health=50 mana=60 copper=7 items=[1]", "gm hit a 5", "gm set a level=3")
    now = run.actor("a")
    assert (now.health, now.mana, now.copper, now.items) == (45, 60, 7, (1,))
    assert run.play("gm set a copper=3 max_mana=10").all("money")[-1].change == -4
    assert run.actor("a").mana == 10
    assert run.play("gm kill a", "gm set a health=9").actor("a").health == 0


def test_mana_that_is_set_low_comes_back(run):
    assert run.play("gm set a mana=0 mana_regen=5", "wait 4s").actor("a").mana == 10


def test_changing_sides_stops_both_sides_swings(run):
    run.play(
        "gm set a attack_damage=1", "attack hamhock", "as hamhock attack a", "gm set a team=enemy"
    )
    assert (run.actor("a").target, run.actor("hamhock").target) == (None, None)


@pytest.mark.parametrize(("lines", "home"), [("", (3, 0)), ("gm threat hamhock a", (2, 0))])
def test_placing_a_creature_moves_its_home_only_out_of_combat(run, lines, home):
    run.play(lines, "gm place hamhock 3 0", "gm place a 1 0")
    assert [run.world.actors[key].home[1] for key in ("hamhock", "a")] == [home, (0, 0)]


def test_a_spawn_is_on_the_players_map_unless_it_names_one(run):
    run.play("gm place a 0 0 far", "gm spawn dummy 1 0", "gm spawn dummy 1 0 arena")
    assert [run.actor(f"dummy_{n}").map for n in (1, 2)] == ["far", "arena"]


def test_going_to_where_one_is_arrives_at_once_and_ends_a_walk(run):
    run.play("go to b", "move 3 0", "go to arena", "wait 1s")
    assert ([each.target for each in run.all("arrived")], run.actor("a").at) == (
        ["b", None],
        (1, 0),
    )


def test_one_can_go_to_a_spawn(run):
    assert (
        run.play("gm spawn dummy 3 0", "go to dummy_1", "wait 1s").one("arrived").target
        == "dummy_1"
    )
