"""A row's chance, its link, and the limits on loops that docs/smartai.md gives."""

import pytest

from drypull_core.azerothcore.smartai import firing
from tests.core.azerothcore.scenes import Scene, creature, emotes
from tests.smart_arena import GUIDE, MAGE, OGRE, ZAP, row

SPAWN = "gm spawn creature_1 40 43"
DEEP, ROUND, WIDE = 11, 12, 13


def chain(event, action, count, first_id):
    """Return rows of `WIDE` that do one thing several times, each linked to the next."""
    ids = range(first_id, first_id + count)
    return [
        row("link" if n > first_id else event, action, of=WIDE, link=(n + 1) * (n + 1 in ids))
        for n in ids
    ]


scene = Scene(
    row("data_set 1 1", f"cast {ZAP}", "invoker", event_chance=50),
    row("data_set 2 2", "set_phase 99", event_chance=1),
    row("data_set 3 3", "emote 1", event_chance=99),
    row("data_set 4 4", "emote 1", link=4),
    row("link", "emote 2", link=4),
    row("data_set 5 5", "emote 1", event_chance=1, link=4),
    row("data_set 6 6", "emote 1", event_chance=0),
    row("data_set 7 7", "emote 1", link=8),
    row("link", "emote 2", event_flags=0x4),
    row("link", "emote 3", id=8, link=4),
    row("data_set 8 8", "emote 1", event_chance=2),
    row("data_set 1 1", "set_data 1 1", of=DEEP, link=1),
    row("link", "emote 1", of=DEEP),
    row("data_set 2 2", "emote 2", of=DEEP),
    row("data_set 1 1", "set_active 0", of=ROUND, link=1),
    row("link", "set_active 0", of=ROUND, link=2),
    row("link", "set_active 0", of=ROUND, link=1),
    row("data_set 1 1", "emote 1", of=2),
    row("data_set 2 2", "set_data 1 1", of=2, link=2),
    row("link", "set_data 1 1", of=2),
    row("data_set 3 3", "set_data 1 1", of=2, link=4),
    row("link", "set_data 2 2", of=2),
    row("update 100 100", "set_active 0", of=3, link=1),
    row("link", "emote 2", "invoker", of=3),
    row("data_set 1 1", "set_active 0", of=3),
    *chain("data_set 1 1", "set_data 2 2", 50, 0),
    *chain("data_set 2 2", "set_data 3 3", 50, 50),
    row("data_set 3 3", "set_phase 0", of=WIDE),
    row("data_set 4 4", "set_data 3 3", of=WIDE, link=102),
    row("link", "set_data 1 1", of=WIDE),
    sql="".join(map(creature, (DEEP, ROUND, WIDE))),
)
OBJECT_SWIMS = scene.order("set_swim 1", source=1)


def hear(number, key=OGRE):
    return f"gm event {key} data_set {number} {number}"


def reasons(run):
    return [reason for _, reason in run.whys()]


def test_a_failed_cast_keeps_the_roll_that_it_won_until_it_has_been_cast():
    run = scene.play(SPAWN, f"gm aura {OGRE} stun 100ms", *[hear(1)] * 20)
    assert reasons(run) in (["stunned"], ["chance", "stunned"])
    assert len(run.play("wait 200ms", hear(1)).all("cast_went")) == 1
    assert run.play(*[hear(1)] * 20).all("why", reason="chance")[-1].ms == 200


def test_a_dropped_row_rolls_no_chance_before_it_says_so():
    assert reasons(scene.play(SPAWN, hear(2), hear(2))) == ["dropped"] * 2


def test_a_chance_of_99_can_be_lost():
    assert set(reasons(scene.play(SPAWN, *[hear(3)] * 300))) == {"chance"}


def test_a_lost_roll_names_the_chance_and_skips_the_link():
    run = scene.play(SPAWN, hear(5))
    assert (emotes(run), run.one("why").detail) == ([], "1%")


def test_a_chance_of_0_is_no_roll_at_all():
    assert emotes(scene.play(SPAWN, hear(6))) == [(0, 1)]


def test_a_link_to_a_shared_id_finds_the_row_that_the_server_has_loaded():
    assert emotes(scene.play(SPAWN, hear(7)))[:2] == [(0, 1), (0, 3)]


def test_an_object_says_that_it_cannot_do_what_needs_a_creature():
    run = scene.play("gm spawn object_1 5 5", OBJECT_SWIMS)
    assert (reasons(run), run.all("row_fired")) == (["no_effect"], [])


def test_32_rows_each_set_off_inside_the_last_are_a_loop_and_nothing_runs_after_it():
    key = f"creature_{DEEP}_1"
    run = scene.play(f"gm spawn creature_{DEEP} 5 5", hear(1, key), hear(2, key))
    assert (len(run.all("row_fired")), reasons(run)) == (32, ["loop"])


def test_256_links_in_a_row_are_a_loop():
    run = scene.play(f"gm spawn creature_{ROUND} 5 5", hear(1, f"creature_{ROUND}_1"))
    assert (len(run.all("row_fired")), reasons(run)) == (1 + 256, ["loop"] * 2)


def test_a_loop_in_one_script_leaves_a_later_chain_in_another_alone():
    run = scene.play(f"gm spawn creature_{DEEP} 5 5", SPAWN, hear(1, f"creature_{DEEP}_1"), hear(6))
    assert emotes(run) == [(0, 1)]


@pytest.mark.parametrize(("number", "loops"), [(1, False), (4, True)])
def test_one_row_may_run_2500_times_in_one_instant_and_no_more(number, loops):
    run = scene.play(f"gm spawn creature_{WIDE} 5 5", hear(number, f"creature_{WIDE}_1"))
    assert (len(run.targets(f"creature_{WIDE}", 100)), "loop" in reasons(run)) == (2500, loops)


def test_a_chance_of_2_can_be_won():
    assert emotes(scene.play(SPAWN, *[hear(8)] * 400))


def test_a_loop_spares_a_script_whose_rows_ran_before_it():
    loop = f"gm spawn creature_{DEEP} 5 5", hear(1, f"creature_{DEEP}_1")
    assert len(emotes(scene.play(SPAWN, hear(6), hear(6), *loop, hear(6)))) == 3


def test_a_rows_runs_are_counted_afresh_in_each_chain(monkeypatch):
    monkeypatch.setattr(firing, "MAX_RUNS_OF_A_ROW", 2)
    twice, thrice = hear(2, GUIDE), hear(3, GUIDE)
    run = scene.play("gm spawn creature_2 5 5", twice, twice, twice)
    assert (len(emotes(run)), reasons(run)) == (6, [])
    assert (len(emotes(run.play(thrice))), set(reasons(run))) == (8, {"loop"})


def test_a_row_that_nobody_set_off_acts_on_the_last_who_set_one_off():
    run = scene.play("gm spawn creature_3 5 5", hear(1, MAGE), "wait 150ms")
    assert run.shown("emote").actor == "hero"
