import pytest

from drypull.plugin import enter

CAST = {
    "P": ("hero", 'template = "dummy"\nlevel = 10\nattack_damage = 500'),
    "A": ("ann", 'team = "neutral"'),
    "B": ("bob", 'team = "neutral"'),
    "1": ("rat_1", 'template = "rat"\nmap = "arena"'),
    "2": ("rat_2", 'template = "rat"\nmap = "arena"'),
}
QUESTS = """
[templates.rat]
ai = "none"
[quests.rats]
giver = "ann"
ender = "bob"
min_level = 10
kills = { rat = 2 }
reward_copper = 150
[quests.thanks]
giver = "bob"
after = ["rats"]
"""
ACCEPT = "use ann\nchoose Rats\nchoose Accept"
KILL_BOTH = "attack rat_1\nattack rat_2\nwait 3s"


@pytest.fixture
def cellar(arena):
    return lambda toml="", **options: arena(
        "APB 1m2", QUESTS + toml, cast=CAST, player="hero", **options
    )


def state(run, quest="rats", actor="hero"):
    status = run.actor(actor).quests[quest]
    return status.state, status.kills


def marks(run):
    return run.actor("hero").offers, run.actor("hero").hand_ins


def test_a_quest_runs_from_offer_to_reward_with_its_marks(cellar):
    run = cellar()
    assert marks(run) == (("ann",), ())
    assert (state(run.play(ACCEPT)), marks(run)) == (("taken", (0,)), ((), ()))
    assert state(run.play("attack rat_1")) == ("taken", (1,))
    run.play("attack rat_2", "wait 2s")
    assert (state(run), marks(run)) == (("complete", (2,)), ((), ("bob",)))
    run.play("use bob", "choose Rats", "choose Complete")
    assert (state(run)[0], run.actor("hero").copper) == ("rewarded", 150)
    assert marks(run) == (("bob",), ())


def test_the_next_quest_is_offered_at_once_and_one_with_no_kills_is_complete(cellar):
    run = cellar().play(ACCEPT, KILL_BOTH, "use bob", "choose Rats", "choose Complete")
    assert state(run.play("choose Accept"), "thanks") == ("complete", ())
    assert marks(run) == ((), ("bob",))


def test_a_quest_waits_for_its_level(cellar):
    run = cellar().play("gm set hero level=9", "use ann")
    assert (run.actor("hero").menu.options, marks(run)) == ((), ((), ()))
    assert run.one("why", about="quest", subject="Rats").reason == "level_too_low"


def test_a_quest_waits_for_the_one_before(cellar):
    run = cellar().play("use bob")
    assert run.one("why", about="quest", subject="Thanks").reason == "quest_state"
    run.play("gm reward hero rats", "use bob")
    assert (run.actor("hero").menu.options, run.actor("hero").copper) == (("Thanks",), 0)


def test_accepting_is_checked_again(cellar):
    run = cellar().play("use ann", "choose Rats", "gm set hero level=9", "choose Accept")
    assert (run.one("refused").reason, run.actor("hero").quests) == ("level_too_low", {})


def test_an_unfinished_quest_cannot_be_handed_in(cellar):
    run = cellar().play(ACCEPT, "use bob", "choose Rats", "choose Complete")
    assert (run.one("refused").reason, run.actor("hero").copper) == ("quest_state", 0)


def test_a_reward_is_paid_once(cellar):
    run = cellar().play(ACCEPT, KILL_BOTH, "use bob", "choose Rats")
    code = run.actor("hero").menu.codes[0]
    run.play(f"choose {code}", f"choose {code}", "use bob", "choose Rats", "use ann", "choose Rats")
    assert (run.actor("hero").copper, len(run.all("refused"))) == (150, 3)


def test_kills_before_the_quest_do_not_count(cellar):
    assert state(cellar().play("attack rat_1", ACCEPT)) == ("taken", (0,))


def test_a_teammate_on_the_map_shares_the_credit(cellar):
    run = cellar().play("gm quest m rats taken", "attack rat_1")
    assert state(run, actor="m") == ("taken", (1,))


def test_someone_on_another_map_gets_a_why_instead_of_credit(cellar):
    far = '[maps.far]\nrows = "."\n' + "".join(
        f'[actors.{key}]\nmap = "arena"\n' for key in ("hero", "ann", "bob", "m")
    )
    run = cellar(far).play("gm quest m rats taken", "gm place m 0 0 far", "attack rat_1")
    assert state(run, actor="m") == ("taken", (0,))
    assert run.one("why", about="quest", subject="m").reason == "no_credit"


def test_a_template_can_start_with_quests_rewarded(cellar):
    run = cellar(sets=['actors.hero.rewarded=["rats"]'])
    assert (state(run)[0], marks(run)) == ("rewarded", (("bob",), ()))


def test_a_dead_giver_shows_no_mark(cellar):
    assert marks(cellar().play("gm kill ann")) == ((), ())


def test_relog_keeps_quests(cellar):
    assert state(cellar().play(ACCEPT, "attack rat_1", "relog")) == ("taken", (1,))


def page(run, *lines):
    """Return the paragraphs of the page that some lines lead to, after its title."""
    return run.play(*lines).actor("hero").menu.text.split("\n\n")[1:]


def test_an_offer_has_a_paragraph_only_for_what_the_quest_has(cellar):
    run = cellar(sets=["quests.rats.reward_copper=0", "quests.rats.text=Help!"])
    assert page(run, "use ann", "choose Rats") == ["Help!"]


@pytest.mark.parametrize(("progress", "shown"), [("Well?", "Well?"), ('""', "Kill.")])
def test_an_unfinished_quest_shows_its_progress_text_or_else_its_objective(cellar, progress, shown):
    run = cellar(sets=[f"quests.rats.progress_text={progress}", "quests.rats.objective=Kill."])
    assert page(run, ACCEPT, "use bob", "choose Rats") == [shown]


def test_a_givers_mark_goes_with_it_and_comes_back_when_it_does(cellar):
    run = cellar("[actors.ann]\nrespawn_ms = 100").play("gm kill ann")
    assert marks(run) == ((), ())
    assert marks(run.play("wait 100ms")) == (("ann",), ())


def test_a_player_who_enters_later_sees_the_marks(cellar):
    assert cellar().play("gm spawn dummy 1 1").actor("dummy_1").offers == ("ann",)


def test_a_giver_whom_a_plugin_brings_in_shows_its_mark(cellar):
    run = cellar().play("gm despawn ann")
    assert marks(run) == ((), ())
    enter(run.world, "ann", run.world.content.actors["ann"], None, "arena", (0, 0))
    assert marks(run.play("wait 50ms")) == (("ann",), ())
