"""The quest log, an object and a whisper, for content that comes from SQL."""

from pathlib import Path

import pytest

from drypull_tui.panels.frames import Target
from drypull_tui.panels.quest_log import QuestLog
from drypull_tui.panels.script.panel import ScriptPanel
from drypull_tui.state.log_words import row_words
from tests.arena import builtin
from tests.tui.stage import model_of, plain

ACCEPT = ("use creature_910", 'choose "Rats Below"', "choose Accept")


@pytest.fixture
def run():
    return builtin(str(Path(__file__).with_name("lever.sql")))


def test_the_quest_log_counts_goals_and_leads_to_the_next_step(run):
    model, sent = model_of(run.play(*ACCEPT)), []
    quests = QuestLog(model, sent.append)
    rats = [each.key for each in model.here() if each.name == "Cellar Rat"]
    assert plain(quests.draw(24, 9))[-1] == "· Cellar Rat         0/2"
    quests.click(0, 0)
    # The rat at (30, -20) is nearer to the keeper than the one at (-30, -30).
    assert sent == [f"go to {rats[0]}"]
    for rat in rats:
        run.play(f"gm set {rat} health=1", f"go to {rat}", f"attack {rat}", "wait 30s")
    assert plain(quests.draw(24, 9))[-2:] == ["✓ Cellar Rat         2/2", "? Go to Keeper Ansa"]


def test_a_pulled_lever_shows_its_state_and_its_script(run):
    model = model_of(run)
    model.target = lever = next(each.key for each in model.here() if each.object)
    run.play(f"go to {lever}", "wait 3s", f"use {lever}", "wait 100ms")
    assert plain(Target(model).draw(30, 4)) == ["active · e to use"]
    title, row = plain(ScriptPanel(model, print).draw(80, 9))
    assert "Rusty Lever" in title and "▶  0 fired" in row


def test_a_whisper_is_logged_as_one(run):
    model = model_of(run.play("use creature_910", 'choose "Tell me"'))
    words = [row_words(model, row) for row in model.log.newest_first(str)]
    assert "Keeper Ansa whispers: The lever sticks." in words
