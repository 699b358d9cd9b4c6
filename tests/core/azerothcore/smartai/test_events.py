"""Events that no recorded case covers. The values are worked out from the server's source."""

from tests.smart_arena import GUIDE, MAGE, MARK, MEND, OGRE, after, row

PULL = "gm spawn creature_1 40 43", f"gm threat {OGRE} hero"


def test_victim_health_fires_on_the_tick_after_the_victim_falls_into_the_band(smart):
    run = smart(row("victim_health 0 30", "talk 0")).play(*PULL, "wait 1s")
    assert run.said() == []
    run.play("gm set hero health=30000", "wait 1s")
    assert run.said() == [(1050, "0")]


def test_victim_mana_makes_the_victim_the_invoker(smart):
    run = smart(row("victim_mana 0 50", f"add_aura {MARK}", "invoker")).play(*PULL, "wait 1s")
    assert run.targets() == []
    run.play("gm set hero mana=500", "wait 100ms")
    assert run.targets() == [("hero",)]


def test_friend_lacks_aura_looks_only_at_friends_in_combat(smart):
    run = smart(row(f"friend_lacks_aura {MARK} 30 500 500", f"add_aura {MARK}", "invoker"))
    run.play("gm spawn creature_1 40 43", "gm spawn creature_3 43 40", "wait 2s")
    assert run.targets() == []
    run.play(f"gm threat {MAGE} hero", "wait 2s")
    assert run.targets() == [(MAGE,)]


def test_healed_hears_the_whole_amount_with_what_went_over(smart):
    run = smart(
        after(1000, f"cast {MEND}"),
        row("healed 50 50", "talk 0"),
        row("healed 51 99", "talk 1"),
    )
    run.play(*PULL, f"gm set {OGRE} health=990", "wait 2s")
    assert run.said() == [(1050, "0")]


def test_corpse_removed_runs_when_an_empty_corpse_goes_after_30_seconds(smart):
    run = smart(row("corpse_removed", "talk 0")).play(*PULL, f"gm kill {OGRE}", "wait 31s")
    assert run.said() == [(30_000, "0")]
    assert run.one("despawned").ms == 30_000


def test_follow_ended_comes_at_the_end_creature_and_the_follower_then_leaves(smart):
    run = smart(
        after(0, "follow 1 0 4", "closest_player 50", of=2),
        row("follow_ended", "talk 0", of=2),
    )
    run.play("gm spawn creature_2 40 45", "gm spawn creature_4 41 40", "wait 12s")
    # It looks each 1,050 ms from 50. It vanishes after 5 s, and despawns 5 s later.
    assert run.said() == [(1050, "0")]
    assert run.shown("visible").ms == 6100
    assert run.one("despawned", actor=GUIDE).ms == 11_150


def test_every_script_hears_a_game_event_start_and_end_once(smart):
    run = smart(
        after(100, "start_game_event 7"),
        after(200, "start_game_event 7"),
        after(300, "stop_game_event 7"),
        row("game_event_started 7", "talk 0", of=2),
        row("game_event_ended 7", "talk 1", of=2),
        row("game_event_started 8", "talk 2", of=2),
    )
    run.play("gm spawn creature_1 10 10", "gm spawn creature_2 70 70", "wait 1s")
    assert run.said() == [(150, "0"), (350, "1")]


def test_object_event_is_the_event_id_of_a_goober_that_is_used(smart):
    run = smart(
        row("object_event 77", "talk 0", "closest_creature 2", of=2, source=1),
        row("object_event 78", "talk 1", "closest_creature 2", of=2, source=1),
        sql="UPDATE gameobject_template SET data2 = 77 WHERE entry = 2;",
    )
    run.play("gm spawn creature_2 45 45", "gm spawn object_2 41 40", "use object_2_1")
    assert run.said() == [(0, "0")]
