"""The open menu: its codes, its pages, when it closes, and the words for a hidden option."""

import pytest

from drypull.plugin import Choice, show_paged_menu

MENUS = """
[actors]
thing.menu = "door"
b.menu = "talk"
[menus.talk]
options.bye.text = "Goodbye"
[menus.door]
options.more = { text = "More", goto = "talk" }
options.bye.text = "Goodbye"
"""


@pytest.fixture
def hall(yard):
    return lambda toml, *lines: yard("Oab......", MENUS + toml, *lines, player="a")


def test_options_of_one_name_in_two_menus_have_different_codes_of_nine_digits(hall):
    door, talk = (each.codes for each in hall("", "use thing", "use b").all("gossip_shown"))
    assert len({*door, *talk}) == 3
    assert {len(str(code)) for code in (*door, *talk)} == {9}


@pytest.mark.parametrize(("line", "closed"), [("use b", ["thing"]), ("choose More", [])])
def test_a_menu_is_closed_before_another_sources_but_not_before_its_next_page(hall, line, closed):
    assert [each.source for each in hall("", "use thing", line).all("gossip_closed")] == closed


def test_a_menu_with_no_chart_has_no_pins(hall):
    assert hall("", "use thing").one("gossip_shown").pins == ()


@pytest.mark.parametrize(("wait", "closed_ms"), [("", 50), ("wait 100ms", 150)])
def test_a_menu_closes_on_the_tick_after_a_step_out_of_reach(hall, wait, closed_ms):
    run = hall("", "gm place a 5 0", "use thing", wait, "move 6 0", "wait 1s")
    assert run.one("gossip_closed").ms == closed_ms


def test_a_choice_that_is_not_offered_is_quoted_up_to_80_characters(hall):
    assert hall("", "use thing", f"choose {'x' * 99}").one("refused").detail == "x" * 80


@pytest.mark.parametrize(
    ("count", "last_three"), [(31, ("30", "31", "Leave")), (32, ("30", "More »", "Leave"))]
)
def test_a_list_runs_over_once_it_no_longer_fits_32_lines_with_its_last(hall, count, last_three):
    run = hall("")
    actors, choices = run.world.actors, [Choice(n, str(n)) for n in range(1, count + 1)]
    show_paged_menu(run.world, actors["a"], actors["thing"], "", choices, Choice(0, "Leave"))
    assert run.play("wait 50ms").one("gossip_shown").options[-3:] == last_three


@pytest.mark.parametrize(
    ("when", "line", "words"),
    [
        ("min_level = 30", "", "needs level 30, but is 25"),
        ("item = 7", "", "needs item 7"),
        ('faction = "horde"', "", "needs horde, but has no faction"),
        ('faction = "horde"', "gm set a faction=alliance", "needs horde, but is alliance"),
        ("not = { min_level = 2, max_level = 30 }", "", "needs not (level 2 and at most level 30)"),
        ("not = {}", "", "needs not (anyone)"),
    ],
)
def test_a_hidden_option_says_what_it_needs_and_what_it_found(hall, when, line, words):
    run = hall(f'options.test = {{ text = "Test", when = {{ {when} }} }}', line, "use thing")
    assert run.one("why").detail == words
