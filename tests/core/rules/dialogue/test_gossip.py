import pytest

from drypull_core.support import speech, text
from drypull_core.support.errors import BadInput

CAST = {
    "P": ("hero", 'template = "dummy"\nname = "Ada"\nclass = 8\nlevel = 20\nfaction = "alliance"'),
    "N": ("npc", 'team = "neutral"\nmenu = "hello"'),
}
MENUS = """
[quests.errand]
[menus.hello]
text = "Hello, $N."
options.more = { text = "Tell me more", goto = "more" }
options.bye = { text = "Goodbye" }
[menus.more]
text = "More."
options.back = { text = "« Back", goto = "hello" }
"""


@pytest.fixture
def talk(arena):
    def start(toml="", picture="PN........", **options):
        return arena(picture, MENUS + toml, cast=CAST, player="hero", **options)

    return start


def option(keys):
    return f'[menus.hello.options.test]\ntext = "Test"\n{keys}\n'


def test_use_shows_the_menu_with_its_options_in_order(talk):
    shown = talk().play("use npc").one("gossip_shown")
    assert (shown.source, shown.text) == ("npc", "Hello, Ada.")
    assert shown.options == ("Tell me more", "Goodbye")


@pytest.mark.parametrize("words", ['"Tell me more"', "tell", "TELL ME", '"te"'])
def test_an_option_is_chosen_by_a_unique_start_in_any_case(talk, words):
    assert talk().play("use npc", f"choose {words}").actor("hero").menu.text == "More."


def test_a_leading_mark_need_not_be_typed(talk):
    run = talk().play("use npc", "choose tell", "choose back")
    assert run.actor("hero").menu.text == "Hello, Ada."


def test_a_shared_start_is_ambiguous_but_a_whole_text_is_not(talk):
    run = talk('[menus.hello.options.tell]\ntext = "Tell"').play("use npc", "choose te")
    assert run.one("refused").reason == "ambiguous"
    assert run.play("choose tell").actor("hero").menu is None


def test_a_code_outlives_an_option_hidden_or_removed_before_it(talk):
    both = talk().play("use npc").one("gossip_shown").codes
    hidden = talk(sets=["menus.hello.options.more.when={min_level=99}"]).play("use npc")
    assert hidden.one("gossip_shown").codes == both[1:]


def test_an_option_can_fix_its_own_code(talk):
    run = talk(option("code = 7\ngive_copper = 5")).play("use npc", "choose 7")
    assert run.actor("hero").copper == 5


def test_a_code_from_the_page_before_is_refused(talk):
    run = talk().play("use npc")
    more, bye = run.actor("hero").menu.codes
    run.play(f"choose {more}", f"choose {bye}")
    assert run.one("refused").reason == "not_offered"
    assert run.actor("hero").menu.text == "More."


def test_choosing_with_no_menu_is_refused(talk):
    assert talk().play("choose Goodbye").one("refused").reason == "no_menu"


@pytest.mark.parametrize(
    ("when", "reason", "staging"),
    [
        ('faction = "horde"', "wrong_faction", "gm set hero faction=horde"),
        ("classes = [1, 2]", "wrong_class", "gm set hero class=2"),
        ("min_level = 21", "level_too_low", "gm set hero level=21"),
        ("max_level = 19", "level_too_high", "gm set hero level=19"),
        ("min_copper = 10", "cannot_afford", "gm set hero copper=10"),
        ('aura = "bloodlust"', "missing_aura", "gm aura hero bloodlust"),
        ("item = 6948", "missing_item", "gm set hero items=[6948]"),
        ('flag = "met"', "missing_flag", 'gm set hero flags=["met"]'),
        ('quest = "errand"', "quest_state", "gm reward hero errand"),
        ('quest = "errand", state = "taken"', "quest_state", "gm quest hero errand taken"),
        ("not = { classes = [8] }", "excluded", "gm set hero class=1"),
        ("all = [{ min_level = 5 }, { item = 1 }]", "missing_item", "gm set hero items=[1]"),
        ("any = [{ min_level = 50 }, { item = 1 }]", "level_too_low", "gm set hero items=[1]"),
    ],
)
def test_a_condition_hides_an_option_with_a_why_until_it_holds(talk, when, reason, staging):
    run = talk(option(f"when = {{ {when} }}")).play("use npc", "choose Test")
    assert "Test" not in run.actor("hero").menu.options
    assert run.one("why", about="option", subject="Test").reason == reason
    assert run.one("refused").reason == reason
    assert "Test" in run.play(staging, "use npc").actor("hero").menu.options


def test_a_condition_is_checked_again_on_the_choice(talk):
    run = talk(option("when = { min_level = 20 }\ngive_copper = 5"))
    run.play("use npc", "gm set hero level=19", "choose Test")
    assert (run.one("refused").reason, run.actor("hero").copper) == ("level_too_low", 0)


def test_an_option_that_was_hidden_cannot_be_chosen_once_it_would_hold(talk):
    run = talk(option("when = { min_level = 21 }"))
    run.play("use npc", "gm set hero level=21", "choose Test")
    assert run.one("refused").reason == "not_offered"


def test_the_first_text_whose_condition_holds_is_shown(talk):
    texts = """
    [menus.hello.texts]
    horde = { text = "Begone.", when = { faction = "horde" } }
    mage = { text = "A $c!", when = { classes = [8] } }
    anyone = { text = "Hm." }
    """
    assert talk(texts).play("use npc").one("gossip_shown").text == "A mage!"


def test_actions_run_and_the_menu_closes(talk):
    actions = 'cost_copper = 30\nset_flag = "paid"\nsay = "Thanks, $N."\ncast = "bloodlust"'
    run = talk(option(actions)).play("gm set hero copper=100", "use npc", "choose Test")
    hero = run.actor("hero")
    assert (hero.copper, hero.flags, list(hero.auras)) == (70, ("paid",), ["bloodlust"])
    assert (run.one("said").text, hero.menu) == ("Thanks, Ada.", None)


def test_too_little_money_refuses_every_action_and_keeps_the_menu(talk):
    run = talk(option('cost_copper = 30\nset_flag = "paid"'))
    hero = run.play("gm set hero copper=29", "use npc", "choose Test").actor("hero")
    assert (run.one("refused").reason, hero.copper, hero.flags) == ("cannot_afford", 29, ())
    assert hero.menu.options[-1] == "Test (30c)"


def test_a_teleport_out_of_reach_opens_no_next_page(talk):
    run = talk(option('teleport = { map = "arena", at = [9, 0] }\ngoto = "more"'))
    hero = run.play("use npc", "choose Test").actor("hero")
    assert (hero.at, hero.menu) == ((9, 0), None)


def test_options_past_the_thirty_second_are_left_out_with_a_why(talk):
    many = "".join(f'[menus.hello.options.o{n}]\ntext = "Line {n}"\n' for n in range(3, 35))
    run = talk(many).play("use npc", 'choose "Line 33"')
    assert len(run.one("gossip_shown").options) == 32
    assert [each.subject for each in run.all("why", reason="menu_full")] == ["Line 33", "Line 34"]
    assert run.one("refused").reason == "not_offered"


@pytest.mark.parametrize(
    "leaving",
    ["close", "relog", "gm despawn npc", "gm kill npc", "gm kill hero", "gm place npc 9 0",
     "move 7 0\nwait 2s"],
)  # fmt: skip
def test_a_menu_closes_when_its_source_goes_or_is_left(talk, leaving):
    run = talk().play("use npc", leaving)
    assert run.one("gossip_closed").source == "npc"
    assert run.actor("hero").menu is None


def test_a_menu_stays_open_at_five_yards(talk):
    assert talk().play("use npc", "move 6 0", "wait 2s").actor("hero").menu is not None


@pytest.mark.parametrize(
    ("picture", "line", "reason"),
    [
        ("P.....N", "mark", "out_of_range"),
        ("P#N", "mark", "no_sight"),
        ("PN", "gm kill npc", "target_dead"),
        ("PN", "gm kill hero", "dead"),
        ("PN", "gm aura hero stun", "stunned"),
    ],
)
def test_use_says_why_it_is_refused(talk, picture, line, reason):
    run = talk(picture=picture).play(line, "use npc", "expect no gossip_shown")
    assert run.one("refused").reason == reason


def test_someone_with_no_menu_has_nothing_to_say(talk):
    assert talk(picture="PNd").play("use d").one("refused").reason == "nothing_to_say"


def test_a_goto_to_no_menu_is_bad_input(talk):
    with pytest.raises(BadInput, match="did you mean 'more'"):
        talk(option('goto = "mroe"'))


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("$N$B$n$b", "Ada\nAda\n"),
        ("$C $c, $R $r", "mage mage, gnome gnome"),
        ("$G sir : madam;, $glad:lass;", "madam, lass"),
        ("$gsir:madam:c;!", "madam!"),
        ("$5, $X and $G unclosed", "$5, $X and $G unclosed"),
    ],
)
def test_placeholders_expand_in_either_case(written, shown):
    assert speech.expand(written, speech.Listener("Ada", 8, "gnome", "female")) == shown


def test_a_name_is_not_expanded_in_its_turn():
    assert speech.expand("$N", speech.Listener("$B", 1)) == "$B"


@pytest.mark.parametrize(
    ("copper", "words"), [(10203, "1g 2s 3c"), (10003, "1g 3c"), (5000, "50s")]
)
def test_coins_read_as_plain_money(copper, words):
    assert "|T" in speech.coins(copper)
    assert text.plain(speech.coins(copper)) == words
