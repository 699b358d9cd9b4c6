import pytest

from drypull_core.feed.codec import as_dict
from drypull_replays.library import home
from drypull_tui.input import history
from drypull_tui.input.completion import Completer
from drypull_tui.input.prompt import Prompt
from drypull_tui.state.expectation import expect_line
from tests.arena import builtin
from tests.tui.stage import model_of, plain


@pytest.fixture
def suggest(arena):
    run = arena("H.a.b", player="a")
    return Completer(model_of(run), run.runner.parser.usages()).suggest


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("exp", ("expect",)),
        ("gm ki", ("kill",)),
        ("cast chain_l", ("chain_lightning",)),
        ("CAST chain_lightning H", ("hamhock",)),
        ("as hamhock att", ("attack",)),
        ("as hamhock gm", ()),
        ("attack ", ("hamhock", "a", "b")),
        ("wait for chain", ("chain_hop",)),
        ("expect no damage tar", ("target=",)),
        ("expect 3 damage amount=5 target=h", ("target=hamhock",)),
        ("expect why reason=no_s", ("reason=no_sight",)),
        ("expect actor a hea", ("health=",)),
        ("gm set a armor_", ("armor_pct=",)),
        ("gm config rules.cha", ("rules.chain.",)),
        ("gm config rules.gc", ("rules.gcd_ms=",)),
        ("cvar x ", ("0", "1")),
        ("nonsense ", ()),
    ],
)
def test_completion(suggest, typed, options):
    assert suggest(typed).options == options


def test_the_usage_shows_once_the_command_is_known(suggest):
    assert suggest("move ").usage == "move X Y"
    assert suggest("").usage == ""


def pressed(prompt, *keys):
    for key in keys:
        prompt.key(key)
    return prompt.text


def test_tab_finishes_one_option_and_cycles_through_several(suggest):
    prompt = Prompt(":", print, "att", suggest)
    assert pressed(prompt, "tab") == "attack "
    assert pressed(prompt, "tab", "tab") == "attack a"
    assert pressed(prompt, "shift+tab", "shift+tab") == "attack b"


def test_editing_keys():
    prompt = Prompt(":", print, "move 1 2")
    assert pressed(prompt, "ctrl+w", "7", "home", "delete", "M", "end", "left", "0") == "Move 1 07"


def test_history_gives_the_draft_back():
    prompt = Prompt(":", print, "dra", history=["one", "two"])
    assert pressed(prompt, "up", "up", "up") == "one"
    assert pressed(prompt, "down", "down") == "dra"


def test_a_long_line_scrolls_to_keep_the_cursor_in_view():
    assert plain([Prompt(":", print, "界" * 30 + "end").line(12)]) == [" : 界界end"]


def test_history_lasts_between_sessions_without_repeats():
    lines = history.load()
    for line in ("stop", "say 界", "stop"):
        history.add(lines, line)
    assert history.load() == ["say 界", "stop"]


def test_a_damaged_history_is_no_error():
    (home() / "history.txt").write_bytes(b"\x00\x01\x02binary" * 50)
    assert history.load() == []


def test_a_hit_becomes_a_line_about_what_matters(arena):
    run = arena("Ha", "[spells.poke]\ndamage = 7").play("as hamhock cast poke a")
    line = expect_line(run.one("damage"), run.scenario.catalog)
    assert line == "expect damage source=hamhock target=a spell=poke amount=7"


@pytest.mark.parametrize(
    ("scenario", "lines"),
    [
        ("stockade", ["release tank", "move 14 5", "wait 20s", "move 0 0", "gm kill hamhock"]),
        ("raid", ["wait 8s"]),
        ("waygate", ["say .waygate", 'say a "quoted" # word', "wait 1s"]),
        ("casts", ["cast mind_flay dummy_1", "wait 4s", "gm config rules.gcd_ms=1000"]),
    ],
)
def test_the_line_for_any_event_holds(scenario, lines):
    run = builtin(scenario).play(*lines)
    shapes = {(e.type, *(not value for value in as_dict(e).values())): e for e in run.events}
    run.play(*(expect_line(event, run.scenario.catalog) for event in shapes.values()))
    assert run.runner.checks_run == len(shapes)
