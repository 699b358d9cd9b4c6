import pytest

from drypull_tui.input.controls import Controls
from tests.arena import builtin
from tests.tui.stage import model_of, picture

SPELLS = """
[spells.poke]
damage = 1
[spells.slow]
cast_ms = 1000
[spells.beam]
channel_ms = 1000
[spells.mend]
target = "friend"
heal = 1
[spells.rain]
target = "ground"
area = { radius_yards = 1 }
[actors.n]
team = "neutral"
menu = "hello"
[menus.hello]
"""


class Hands:
    """Controls on a manual wall clock. Their lines are kept, and played when asked."""

    def __init__(self, run):
        self.run, self.now_s, self.sent, self.warned = run, 100, [], []
        self.model = model_of(run, wall=lambda: self.now_s)
        self.controls = Controls(self.model, self.sent.append, self.warned.append)
        self.model.followers.append(self.controls)
        self.me = self.model.actor

    def walk(self, times, gap_s, dx=1, dy=0):
        for _ in range(times):
            self.now_s += gap_s
            self.controls.walk(self.me, dx, dy)

    def play(self, *more):
        lines, self.sent[:] = [*self.sent, *more], []
        self.run.play(*lines)


@pytest.fixture
def hands(arena):
    return Hands(arena("............... a..#...b....H.. n.............#", SPELLS, player="a"))


def test_quick_taps_add_up_as_far_as_a_wall(hands):
    hands.walk(4, 0.15)
    assert hands.sent == ["move 1 1", "move 2 1"]


def test_a_held_key_sends_each_step_once(hands):
    hands.walk(10, 0.03)
    assert hands.sent == ["move 1 1"]
    hands.play()
    hands.walk(10, 0.03)
    assert hands.sent == ["move 2 1"]


def test_fighting_walks_up_to_the_nearest_foe(hands):
    hands.controls.attack(hands.me)
    hands.play("wait 5s")
    assert hands.model.target == hands.me.target == "hamhock"
    assert (12 - hands.me.at[0]) <= 5


def test_fighting_follows_a_foe_who_gets_away(hands):
    hands.controls.attack(hands.me)
    hands.play("wait 5s", "gm place hamhock 1 0", "wait 1s")
    assert hands.sent == ["go to hamhock"]
    hands.play("wait 5s")
    assert hands.me.at[0] <= 2
    assert hands.sent == []


@pytest.mark.parametrize(
    ("act", "goes_on"),
    [
        (lambda hands: hands.controls.cast(hands.me, "poke"), True),
        (lambda hands: hands.controls.cast(hands.me, "slow"), False),
        (lambda hands: hands.controls.cast(hands.me, "beam"), False),
        (lambda hands: hands.walk(1, 1, dx=0, dy=-1), False),
        (lambda hands: hands.controls.stop(), False),
    ],
)
def test_only_an_instant_spell_leaves_a_chase_on(hands, act, goes_on):
    hands.controls.attack(hands.me)
    hands.play("wait 5s")
    act(hands)
    hands.play("wait 3s", "gm place hamhock 1 0", "wait 1s")
    assert hands.sent == ["go to hamhock"] * goes_on


def test_a_chase_with_no_way_is_tried_once(arena):
    hands = Hands(arena("aH.......#.", player="a"))
    hands.controls.attack(hands.me)
    hands.play("gm place hamhock 10 0", "wait 1s")
    hands.play("wait 1s")
    assert (len(hands.run.all("refused")), hands.sent) == (1, [])


def test_being_pulled_into_a_fight_targets_the_boss_once():
    hands = Hands(builtin("stockade"))
    hands.play("move 13 5", "wait 3s")
    assert hands.model.target == "hamhock"
    hands.model.target = None
    hands.play("wait 1s")
    assert hands.model.target is None


@pytest.mark.parametrize("seed", range(3))
def test_a_tank_who_does_as_the_stockade_says_keeps_the_party_alive(seed):
    hands = Hands(builtin("stockade", seed=seed))
    hands.controls.attack(hands.me)
    hands.play("wait 4s")
    for _ in range(5):
        hands.controls.cast(hands.me, "thunder_clap")
        hands.play("wait 7s")
    assert all(each.alive for each in hands.model.here() if each.team == "party")


def test_a_first_click_targets_and_a_second_attacks(hands):
    hands.controls.click(hands.me, (12, 1), secondary=False)
    assert (hands.model.target, hands.sent) == ("hamhock", [])
    hands.controls.click(hands.me, (12, 1), secondary=False)
    assert hands.sent[-1] == "attack hamhock"


def test_using_from_afar_walks_there_first(hands):
    hands.play("gm place a 13 2")
    hands.controls.use(hands.me)
    hands.play("wait 5s")
    assert hands.sent == ["use n"]
    hands.play()
    assert hands.me.menu.source == "n"


def test_another_command_calls_off_the_errand(hands):
    hands.play("gm place a 13 2")
    hands.controls.use(hands.me)
    hands.controls.click(hands.me, (1, 2), secondary=False)
    hands.play("wait 5s")
    assert hands.sent == []


@pytest.mark.parametrize(
    ("target", "spell", "line"),
    [
        (None, "poke", "cast poke hamhock"),
        ("b", "poke", "cast poke hamhock"),
        ("b", "mend", "cast mend b"),
        ("hamhock", "mend", "cast mend"),
    ],
)
def test_a_spell_goes_to_a_target_that_suits_it(hands, target, spell, line):
    hands.model.target = target
    hands.controls.cast(hands.me, spell)
    assert hands.sent == [line]


def test_with_no_foe_left_a_harmful_spell_says_so(hands):
    hands.play("gm kill hamhock")
    hands.controls.cast(hands.me, "poke")
    assert (hands.sent, hands.warned) == ([], ["There is no foe here."])


def test_a_ground_spell_is_aimed_and_then_cast(hands):
    hands.model.target = "b"
    hands.controls.cast(hands.me, "rain")
    hands.walk(2, 0.2)
    assert picture(hands.model)[1][16:22] == "∘ ><∘ "
    hands.controls.cast(hands.me, "rain")
    assert (hands.sent, hands.model.aiming) == (["cast rain 9 1"], None)
