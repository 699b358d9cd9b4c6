"""Texts, and the lines in the log for what is only seen or heard."""

from collections import Counter

import pytest

from tests.smart_arena import GUIDE, OGRE, after, insert, row

SPAWN = "gm spawn creature_1 40 43\ngm spawn creature_2 45 45"
WAVE = f"emote 1 {OGRE}"


def on_wave(smart, *actions, target="self", **more):
    return smart(*(row("emote_received 1", each, target) for each in actions), **more).play(
        SPAWN, WAVE
    )


def line(group=9, **cells):
    return insert(
        "creature_text", {"creatureid": 1, "groupid": group, "text": "Own", "type": 12, **cells}
    )


def test_each_line_says_what_its_values_mean(smart):
    expected = {
        "set_emote_state 5": (5, "holds emote 5"),
        "set_hover 1": (1, "hovers"),
        "set_hover 0": (0, "stops hovering"),
        "set_scale 0": (0, "is scaled to 0%"),
        "morph 2": (2, "looks like creature 2"),
        "morph 0 7": (7, "looks like model 7"),
        "morph": (0, "looks like itself again"),
        "mount 2": (2, "rides creature 2"),
        "mount 0 7": (7, "rides model 7"),
        "mount": (0, "dismounts"),
        "equip 3": (3, "takes up equipment 3"),
        "equip 0 7 4 0 6": (0, "holds items 4, 6"),
        "equip": (0, "holds nothing"),
        "set_sheath 2": (2, "draws its ranged weapon"),
        "set_swim 1": (1, "swims"),
        "set_swim 0": (0, "stops swimming"),
        "set_fly 1": (1, "takes to the air"),
        "set_fly 0": (0, "stops flying"),
        "set_bytes 1": (1, "sits"),
        "set_bytes 2": (3, "sleeps"),
        "remove_bytes 1": (2, "sits in a chair"),
        "set_bytes 4 2": (4, "gains 4 in pose field 2"),
        "remove_bytes 4 2": (4, "loses 4 in pose field 2"),
        "set_movement_flags 8": (8, "has movement flags 8"),
        "add_power 1 5": (5, "gains 5 of power 1"),
        "disable_reward 0 1": (1, "will give reputation and no loot"),
        "music 5 1": (5, "plays music 5"),
        "random_sound 0 0 0 5 1": (5, "plays sound 5"),
        "random_music 0 0 0 5 1": (5, "plays music 5"),
        "set_visible 0": (0, "turns invisible"),
        "set_visible 1": (1, "reappears"),
    }
    shown = on_wave(smart, *expected, "set_visible 1").all("cosmetic")
    assert [(each.value, each.detail) for each in shown] == list(expected.values())


@pytest.mark.parametrize(
    "action", ["random_emote 4 0 5", "random_sound 4 0 0 5 1", "random_music 4 0 0 5 1"]
)
def test_a_random_one_is_any_of_those_named(smart, action):
    run = smart(row("update 0 0 50 50", action)).play(SPAWN, "wait 3s")
    assert {each.value for each in run.all("cosmetic")} == {4, 5}


@pytest.mark.parametrize(
    ("action", "target", "speaker", "listener"),
    [
        ("talk 0", "self", OGRE, "hero"),
        ("talk 0", "none", OGRE, "hero"),
        ("talk 0", "closest_creature 2", GUIDE, "hero"),
        ("talk 0 0 1", "closest_creature 2", OGRE, GUIDE),
        ("talk 0", "players_in_range 9 99", OGRE, "ally"),
        ("simple_talk 0", "closest_creature 2", GUIDE, "hero"),
        ("simple_talk 0", "players_in_range 9 99", "ally", "hero"),
    ],
)
def test_the_target_speaks_or_is_spoken_to(smart, action, target, speaker, listener):
    run = on_wave(smart, action, target=target)
    assert (run.one("said").actor, run.one("said").listener, len(run.targets())) == (
        speaker,
        listener,
        1,
    )


@pytest.mark.parametrize(
    ("action", "target", "reason"),
    [
        ("talk 0", "victim", "no_target"),
        ("talk 7", "closest_creature 2", "missing"),
        ("simple_talk 7", "closest_creature 2", "missing"),
    ],
)
def test_a_text_that_is_not_said_says_why(smart, action, target, reason):
    run = on_wave(smart, action, target=target, sql=line(7))
    assert (run.said(), run.whys()) == ([], [("creature_1:0", reason)])


def test_a_text_may_wait(smart):
    assert on_wave(smart, "talk 0 0 0 500").play("wait 1s").said() == [(500, "0")]


@pytest.mark.parametrize(
    ("event", "reach", "heard"), [("emote_received 1", 0, 1), ("respawn", 0, 0), ("respawn", 3, 1)]
)
def test_a_whisper_needs_a_player_to_hear_it_or_a_range(smart, event, reach, heard):
    run = smart(row(event, "talk 9"), sql=line(type=15, textrange=reach)).play(SPAWN, WAVE)
    assert [each.manner for each in run.all("said")] == ["whisper"] * heard


def test_a_line_brings_its_emote_and_its_sound(smart):
    run = on_wave(smart, "talk 9", sql=line(emote=4, sound=5))
    assert (run.shown("emote").value, run.shown("sound").value) == (4, 5)


@pytest.mark.parametrize(
    ("male", "female", "said"),
    [("Lad", "Lass", ["Lad", "Lass"]), ("", "Lass", ["Lass"] * 2), ("Lad", "", ["Lad"] * 2)],
)
def test_a_broadcast_text_wins_and_follows_the_speakers_gender(smart, male, female, said):
    sql = line(broadcasttextid=3) + insert(
        "broadcast_text", {"id": 3, "maletext": male, "femaletext": female}
    )
    run = on_wave(smart, "talk 9", sql=sql).play(f'gm set {OGRE} gender="female"', WAVE)
    assert [text for _, text in run.said()] == said


@pytest.mark.parametrize(
    ("weights", "least", "most"), [((10, 30), 135, 165), ((0, 0), 80, 120), ((0, 0.01), 200, 200)]
)
def test_the_first_line_of_each_round_is_drawn_by_its_probability(smart, weights, least, most):
    sql = "".join(line(id=n, text=str(n), probability=weight) for n, weight in enumerate(weights))
    run = smart(row("emote_received 1", "talk 9"), sql=sql).play(SPAWN, *[WAVE] * 400)
    texts = [text for _, text in run.said()]
    assert least <= Counter(texts[::2])["1"] <= most
    assert Counter(texts)["1"] == 200


def test_an_addons_pose_lasts_until_a_fight_and_comes_back_after_it(smart):
    sql = insert("creature_template_addon", {"entry": 1, "bytes1": 0x108})
    run = smart(row("emote_received 1", "set_bytes 0"), after(0, "set_active 0"), sql=sql)
    run.play(SPAWN, WAVE, f"gm threat {OGRE} ally", WAVE, "gm despawn ally", "wait 1s", WAVE)
    assert [each.value for each in run.all("cosmetic")] == [8, 0, 8]
