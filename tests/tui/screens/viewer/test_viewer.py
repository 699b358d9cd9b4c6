import contextlib
import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from drypull_core.schema.source import BUILTIN_DIR
from drypull_replays.edit.excerpt import with_checks
from drypull_replays.reader import Replay
from drypull_replays.tape import Tape
from drypull_replays.verify import diff
from drypull_tui.app import DrypullApp
from drypull_tui.screens.viewer.playhead import Playhead
from drypull_tui.screens.viewer.side_by_side import SideBySideScreen
from drypull_tui.screens.viewer.viewer import TakeControl, ViewerScreen
from tests.command import drypull
from tests.replays.making import BOLT, FIGHT, record
from tests.tui.stage import Ui

# Bolts land at 2 s and 5 s, the rogue dies at 7 s, and the run ends at 10 s.
TWO_BOLTS = (
    f"{BOLT}expect damage amount=486\nwait 1s\n{BOLT.replace('tank', 'rogue')}"
    "wait 2s\ngm kill rogue\nwait 3s\n"
)


class Wall:
    seconds = 0.0

    def __call__(self):
        return self.seconds


@contextlib.asynccontextmanager
async def showing(screen, size=(80, 24)):
    async with DrypullApp(screen).run_test(size=size) as pilot:
        ui = Ui(pilot)
        await ui.strips()
        yield ui


def viewing(path, at_ms=0, wall=None):
    return showing(ViewerScreen(Playhead(Replay(path), wall or Wall()), at_ms))


async def after(ui, *keys, typed=""):
    """Press keys, answer the prompt that they open, and return the time that is then shown."""
    await ui.press(*keys)
    if typed:
        await ui.type(typed)
        await ui.press("enter")
    await ui.app.workers.wait_for_complete()
    return ui.screen.now_ms


@pytest.fixture
def bolts(project):
    return record("bolts.replay", TWO_BOLTS)


def test_a_playhead_shows_the_view_of_that_tick_however_it_got_there(project, dense_key_frames):
    replay = Replay(record("fight.replay", FIGHT, "stockade"))
    playhead, tape = Playhead(replay), Tape(replay)
    for ms in (0, 50, 1900, 3900, 30_000, 29_950, 30_020, 31_000, 99_000, 10):
        playhead.go(ms)
        assert playhead.model.view == tape.seek(ms // 50 * 50)


async def test_it_opens_without_its_scenario_and_moves_through_time(bolts):
    Path("cell.toml").unlink()
    async with viewing(bolts, 2000) as ui:
        assert "jumps Tank → Mage for 810" in await ui.text()
        assert await after(ui, ",") == 1950
        assert "for 810" not in await ui.text()
        assert await after(ui, ".", ".", "right") == 3050
        assert await after(ui, ">") == 10_000
        assert await after(ui, "home") == 0
        assert await after(ui, "g", typed="00:04.5") == 4500
        assert await after(ui, "g", typed="soon") == 4500
        assert "'soon' is not a time" in await ui.text()
        await ui.press("b")
    assert ui.app.return_value == TakeControl(4500, as_recorded=True)


async def test_it_plays_at_the_chosen_speed_and_pauses_at_the_end(bolts):
    wall = Wall()
    async with viewing(bolts, None, wall) as ui:
        wall.seconds += 1
        assert "00:01.00" in (await ui.rows())[0]
        await ui.press("+")
        wall.seconds += 1
        assert "00:03.00" in (await ui.rows())[0]
        await ui.press("space")
        wall.seconds += 50
        await ui.press("space")
        assert "00:03.00" in (await ui.rows())[0]
        wall.seconds += 50
        assert re.search("00:10.00 +PAUSED", (await ui.rows())[0])


async def test_the_timeline_marks_events_and_seeks_on_a_click(bolts):
    async with viewing(bolts) as ui:
        marks = (await ui.rows())[-3]
        # The bar is 69 columns from column 1: 6.8 a second.
        assert {x: mark for x, mark in enumerate(marks) if mark != " "} == {
            1: "◆", 15: "?", 21: "◆", 49: "†",
        }  # fmt: skip
        await ui.pilot.click(offset=(49, 21))
        assert await after(ui) == 7000
        await ui.pilot.click(offset=(35, 22))
        assert await after(ui) == 5000


async def test_events_are_found_by_kind_by_words_and_by_example(bolts):
    async with viewing(bolts) as ui:
        assert await after(ui, "d") == 7000
        assert await after(ui, "C") == 3000
        assert await after(ui, "E") == 2000
        assert await after(ui, "/", typed="rogue for 1350") == 5000
        assert re.search("▸00:05.00 .* strikes Rogue", await ui.text())
        assert await after(ui, "n") == 5000
        assert 'No "rogue for 1350" after 00:05.00' in await ui.text()
        assert await after(ui, "home", "/", typed="chain_hop") == 2000
        assert await after(ui, "n") == 5000
        assert await after(ui, "home", "[", "n") == 3000


async def test_the_inspector_shows_any_actor_at_any_moment(bolts):
    async with viewing(bolts, 2000) as ui:
        await ui.press("i", "down")
        assert re.search(r"Mage \(mage\) at 00:02.00.*health +99190", await ui.text(), re.DOTALL)
        await ui.press("left", "up", "up")
        assert "chain_lightning on tank (1s left)" in await ui.text()


async def test_a_log_row_becomes_an_expectation_in_a_test_of_the_run_so_far(bolts):
    async with viewing(bolts) as ui:
        await after(ui, "/", typed="rogue for 1350")
        await after(ui, "x", "enter", "right", "q")
        assert "not kept yet" in await ui.text()
        await after(ui, "k", typed="second bolt")
        assert "up to 00:06.00, 2 expectations" in await ui.text()
        await after(ui, "k", typed="second bolt")
        assert "already there" in await ui.text()
    kept = Replay(Path("tests/second_bolt.replay"))
    added = kept.lines()[-2]
    assert (added.ms, kept.end_ms) == (5000, 6000)
    assert re.fullmatch(r"expect damage .*target=rogue.* amount=1350.*", added.text)
    assert drypull("verify", "tests").status == 0


async def test_an_expectation_that_fails_or_has_a_typo_is_not_kept(bolts):
    async with viewing(bolts, 1000) as ui:
        await after(ui, ":", typed="damage target=preist")
        assert "did you mean 'priest'" in await ui.text()
        await after(ui, ":", typed="damage")
        await after(ui, "k", typed="early")
        assert "Not kept" in await ui.text()
    assert list(Path("tests").iterdir()) == []


def test_a_check_divides_the_wait_that_it_falls_in():
    entries = [(0, "stop"), (0, "wait 2s"), (2000, "wait for died"), (5000, "stop")]
    checks = [(5000, "expect d"), (0, "expect a"), (500, "expect b"), (3000, "expect c")]
    assert "; ".join(with_checks(entries, 5000, checks)) == (
        "stop; expect a; wait 500ms; expect b; wait 1.5s; "
        "wait 1s; expect c; wait for died; stop; expect d"
    )


async def test_a_damaged_part_is_a_notice_and_not_a_crash(project, dense_key_frames):
    path = record("fight.replay", FIGHT, "stockade")
    data = bytearray(path.read_bytes())
    data[Replay(path).index.key_frames[-1][1] + 40] ^= 1
    path.write_bytes(data)
    async with viewing(path) as ui:
        assert await after(ui, "end") == 0
        assert "fails its checksum" in await ui.text()
        assert await after(ui, "right") == 1000


async def test_two_runs_open_side_by_side_at_their_first_difference(bolts):
    other = record("b.replay", BOLT + "wait 10s\n", "cell.toml", "--with", "pack:epoch")
    old, new = Replay(bolts), Replay(other)
    screen = SideBySideScreen(Playhead(old), Playhead(new), ("A", "B"), diff.differences(old, new))
    async with showing(screen, (160, 40)) as ui:
        shown = await ui.text()
        assert re.search(r"A · Cell.*B · Cell", shown)
        assert re.search(r"Mage for 810.*Mage for 945", shown)
        assert "Mage -135 hp   Rogue -175 hp" in shown
        assert await after(ui, "end") == 12_000
        assert await after(ui, "0", ",") == 1950
        assert "everyone is as they were" in await ui.text()


@pytest.mark.parametrize("command", [("view",), ("diff", "--side-by-side")])
def test_a_screen_is_refused_without_a_terminal(bolts, command):
    result = drypull(*command, bolts)
    assert (result.status, "needs a terminal" in result.err) == (2, True)


def test_an_svg_shows_one_moment_and_keeps_names_as_text(project):
    Path("names.toml").write_text('[actors.mage]\nname = "<b>&\\u001b[1m魔"', encoding="utf-8")
    path = record("a.replay", TWO_BOLTS, "cell.toml", "--with", "names.toml")
    assert drypull("export", path, "out/a.svg", "--at", "2.2s").status == 0
    words = "".join(ElementTree.parse("out/a.svg").getroot().itertext())
    assert "00:02.20" in words
    assert "<b>&\ufffd[1m魔for810" in words.replace("\n", "")
    assert "--force" in drypull("export", path, "out/a.svg").err
    assert "it ends at 00:10.00" in drypull("export", path, "b.svg", "--at", "11s").err
    assert "'mage'" in drypull("export", path, "b.svg", "--follow", "maeg").err
    assert not Path("b.svg").exists()


def test_a_cast_plays_back_to_the_screen_of_its_last_moment(bolts):
    flags = ("--at", "1.5s", "--until", "2.5s", "--speed", "2", "--size", "90x24")
    assert drypull("export", bolts, "a.cast", *flags).status == 0
    head, *frames = map(json.loads, Path("a.cast").read_text(encoding="utf-8").splitlines())
    assert (head["version"], head["width"], head["height"]) == (2, 90, 24)
    assert [frame[0] for frame in frames[1:-1]] == [n / 20 for n in range(11)]
    cells = {}
    output = re.sub(r"\x1b\[[0-9;?]*[mlhJ]", "", "".join(frame[2] for frame in frames))
    for y, x, words in re.findall(r"\x1b\[(\d+);(\d+)H([^\x1b]*)", output):
        assert cell_len(words) == len(words)
        cells |= {(int(y), int(x) + n): each for n, each in enumerate(words)}
    rows = ["".join(cells[y, x] for x in range(1, 91)) for y in range(1, 25)]
    assert "00:02.50" in rows[0]
    assert any("jumps Mage → Rogue for 486" in row for row in rows)


def test_a_built_in_plugins_replay_opens_with_the_plugin_gone(project, monkeypatch):
    path = record("a.replay", "wait 1s\n", shutil.copy(BUILTIN_DIR / "scenarios/raid.toml", "."))
    monkeypatch.setattr("drypull_core.loading.registry.BUILTIN_PLUGINS", ())
    assert "unknown plugin 'raklion'" in drypull("verify", path).err
    (state,) = Tape(Replay(path)).seek(1000).states.values()
    assert drypull("export", path, "a.svg").status == 0
    words = "".join(ElementTree.parse("a.svg").getroot().itertext()).replace("\n", "")
    assert state.title.replace(" ", "") in words
