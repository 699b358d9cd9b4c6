"""What creatures say. Worked out from the server's CreatureTextMgr."""

import pytest

from tests.core.azerothcore.scenes import Scene, emotes, texts
from tests.smart_arena import OGRE, insert


def line(group, number, probability=100, **columns):
    cells = {"creatureid": 1, "groupid": group, "id": number, "text": str(number), "type": 12}
    return insert("creature_text", cells | {"probability": probability, **columns})


scene = Scene(
    sql=line(7, 0, 0) + line(7, 1, 0.01) + line(8, 0, type=15) + line(9, 0, emote=5, sound=6)
)
SPAWN = "gm spawn creature_1 40 43"
TALK = {group: scene.order(f"talk {group}", "invoker") for group in (7, 8)}
TALK_LATE = scene.order("talk 9 0 0 500", "invoker")
DESPAWN = scene.order("despawn 0 9")
TALK_ABSENT = scene.order("simple_talk 9", "creatures_within 1 99", of=3)
EMOTE_ABSENT = scene.order("emote 9", "creatures_within 1 99", of=3)


def test_a_line_with_no_chance_comes_only_when_no_other_is_left():
    assert texts(scene.play(SPAWN, *[TALK[7]] * 6)) == ["1", "0"] * 3


def test_a_whisper_names_its_listener():
    said = scene.play(SPAWN, TALK[8]).one("said")
    assert (said.manner, said.listener) == ("whisper", "hero")


def test_a_line_plays_its_emote_and_its_sound_after_its_delay():
    run = scene.play(SPAWN, TALK_LATE, "wait 1s")
    assert (run.said(), emotes(run), run.shown("sound").value) == ([(500, "0")], [(500, 5)], 6)


@pytest.mark.parametrize("order", [TALK_ABSENT, EMOTE_ABSENT])
def test_one_that_waits_to_respawn_is_neither_heard_nor_seen(order):
    run = scene.play(SPAWN, "gm spawn creature_3 5 5", DESPAWN, "wait 100ms", order)
    assert (run.all("row_fired")[-1].targets, run.said(), emotes(run)) == ((OGRE,), [], [])
