"""A creature's life beyond the recordings. The values are worked out from the server's source."""

from itertools import pairwise

from drypull_core.space.geometry import distance2
from tests.smart_arena import GUIDE, MAGE, OGRE, after, insert, path, row, spawn

SPAWN = "gm spawn creature_1 40 43"
PULL = SPAWN, f"gm threat {OGRE} hero"
IDLE = after(0, "set_active 0")


def placed(guid, entry, at):
    return f'[actors.n{guid}]\ntemplate = "creature_{entry}"\nguid = {guid}\nat = {list(at)}\n'


def test_it_respawns_where_it_spawned_after_its_corpse_and_its_delay(smart):
    run = smart(row("respawn", "talk 0"), row("aggro", "set_phase 2"))
    run.play("gm spawn creature_1 40 60", f"gm threat {OGRE} hero", "wait 5s", f"gm kill {OGRE}")
    run.play("wait 331s")
    again = run.all("spawned", actor=OGRE)[1]
    assert (again.ms, again.at, again.health) == (335_000, (40, 60), 1000)
    assert run.said() == [(0, "0"), (335_050, "0")]
    assert run.actor(OGRE).phase == 0


def test_a_spawns_own_script_wins_over_its_entrys(smart):
    run = smart(
        after(0, "talk 0"),
        after(0, "talk 1", of=-7),
        sql=spawn("creature", 7, 1, (5, 5)) + spawn("creature", 8, 1, (9, 9)),
        toml=placed(7, 1, (5, 5)) + placed(8, 1, (9, 9)),
    )
    run.play("wait 100ms")
    assert (run.said("n7"), run.said("n8")) == ([(50, "1")], [(50, "0")])


def test_it_walks_round_a_wall_without_cutting_it(smart):
    wall = {(x, 50) for x in range(30, 51)}
    run = smart(IDLE, wall=wall)
    run.play("gm spawn creature_1 40 60", f"gm threat {OGRE} hero", "wait 6s")
    steps = [each.to for each in run.all("moved")]
    assert not wall & set(steps)
    assert any(x in (29, 51) for x, _ in steps)
    assert run.all("swung", actor=OGRE)


def test_a_caster_out_of_reach_and_far_from_home_gives_up_when_its_leash_runs_out(smart):
    run = smart(row("in_combat 5000 5000", "combat_movement 0"))
    run.play("gm spawn creature_1 2 40", "gm place hero 78 40", f"gm threat {OGRE} hero")
    evaded = run.play("wait 13s").one("evaded")
    assert (evaded.ms, evaded.cause) == (11_000, "leash")


def test_creatures_of_hostile_factions_fight_when_one_appears(smart):
    sql = "UPDATE creature_template SET faction = 11, detection_range = 20 WHERE entry = 2;"
    run = smart(IDLE, sql=sql).play("gm spawn creature_1 10 10", "gm spawn creature_2 10 20")
    run.play("wait 3s")
    assert (run.actor(GUIDE).target, run.actor(OGRE).target) == (OGRE, GUIDE)
    assert run.actor(OGRE).health < 1000


def test_a_formation_joins_its_members_fight(smart):
    sql = ""
    for guid, entry in ((1, 1), (2, 3)):
        sql += spawn("creature", guid, entry, (30 * guid, 70))
        sql += insert("creature_formations", {"leaderguid": 1, "memberguid": guid, "groupai": 3})
    run = smart(IDLE, sql=sql, toml=placed(1, 1, (30, 70)) + placed(2, 3, (60, 70)))
    assert run.play("gm threat n2 hero", "wait 100ms").actor("n1").target == "hero"


def test_no_line_of_a_group_comes_twice_before_all_have_come(smart):
    lines = ({"creatureid": 1, "groupid": 9, "id": n, "text": str(n), "type": 14} for n in range(3))
    sql = "".join(insert("creature_text", each | {"probability": 100}) for each in lines)
    run = smart(row("update 0 0 50 50", "talk 9"), sql=sql).play(SPAWN, "wait 600ms")
    texts = [text for _, text in run.said()]
    assert sorted(texts[:3]) == sorted(texts[3:6]) == ["0", "1", "2"]
    assert {each.manner for each in run.all("said")} == {"yell"}


def test_an_escort_goes_back_to_where_its_fight_began_and_then_on(smart):
    run = smart(
        after(0, "start_escort 1 5 0 0 0 2"),
        row("escort_reached 1", "talk 0"),
        sql=path("waypoints", 5, (20, 70)),
    )
    run.play("gm spawn creature_1 20 40", "wait 4s", f"gm threat {OGRE} hero", "wait 4s")
    run.play("gm despawn hero", "wait 15s")
    way = [each.to for each in run.all("moved") if each.ms > 8000]
    assert (20, 50) in way
    assert (way[-1], len(run.said())) == ((20, 70), 1)


def test_an_escort_whose_player_strays_runs_its_death_rows_and_despawns(smart):
    run = smart(
        after(0, "start_escort 1 5", "closest_player 9"),
        row("death", "talk 0"),
        sql=path("waypoints", 5, (70, 70)),
    )
    run.play(SPAWN, "wait 2s", "gm place hero 0 0", "wait 20s")
    assert len(run.said()) == 1
    assert run.one("despawned").ms == run.said()[0][0] + 50
    assert not run.all("died")


def test_a_script_sleeps_once_no_player_is_near_unless_it_is_active(smart):
    run = smart(
        row("update 20000 20000 20000 20000", "talk 0"),
        row("update 20000 20000 20000 20000", "talk 0", of=3),
        after(0, "set_active 1", of=3),
    )
    run.play(SPAWN, "gm spawn creature_3 5 5", "gm despawn hero", "gm despawn ally", "wait 65s")
    assert (len(run.said(OGRE)), len(run.said(MAGE))) == (1, 3)
    assert run.one("why", reason="unwatched").subject == OGRE


def test_a_door_closes_again_after_its_time(smart):
    run = smart(IDLE, sql="UPDATE gameobject_template SET data2 = 3000 WHERE entry = 1;")
    run.play("gm spawn object_1 41 40", "use object_1_1", "wait 4s")
    changes = [(each.ms, each.state) for each in run.all("object_changed")]
    assert changes == [(0, "active"), (3000, "ready")]


def test_idle_creatures_are_not_updated_between_their_timers(smart, monkeypatch):
    from drypull_core.azerothcore.creatures import life

    times, update = [], life.update
    monkeypatch.setattr(life, "update", lambda me: (times.append(me.world.ms), update(me)))
    smart(row("update 10000 10000 10000 10000", "talk 0")).play(SPAWN, "wait 25s")
    assert times == [50, 10_050, 20_100]


def test_a_changed_template_is_undone_by_a_respawn(smart):
    run = smart(row("aggro", "update_template 3")).play(*PULL, f"gm kill {OGRE}")
    assert run.actor(OGRE).name == "Mage"
    again = run.play("wait 331s").actor(OGRE)
    assert (again.name, again.health) == ("Ogre", 1000)


def test_a_trigger_that_harms_someone_evades_at_once(smart):
    sql = "UPDATE creature_template SET flags_extra = 128 WHERE entry = 1;"
    run = smart(row("emote_received 1", "cast 1", "invoker"), sql=sql)
    run.play(SPAWN, f"emote 1 {OGRE}", "wait 1s")
    assert run.one("evaded").ms == 50
    assert not run.actor("hero").in_combat


def test_a_pull_says_when_flags_keep_the_creature_from_engaging(smart):
    sql = "UPDATE creature_template SET unit_flags = 256 WHERE entry = 1;"
    run = smart(row("aggro", "talk 0"), sql=sql).play(*PULL, "wait 1s")
    assert (run.one("why").reason, run.said()) == ("bad_target", [])


def test_another_ai_switches_its_script_off_until_it_is_given_back(smart):
    run = smart(row("update 1000 1000", "talk 0"), row("emote_received 1", "talk 1"))
    run.play(SPAWN, f'gm set {OGRE} ai="none"', f"emote 1 {OGRE}", "wait 2s")
    assert run.play(f'gm set {OGRE} ai="worldserver"', "wait 2s").said() == [(3050, "0")]


def test_a_team_that_the_scenario_gives_wins_over_its_faction(smart):
    pet = '[actors.pet]\ntemplate = "creature_1"\nteam = "neutral"\nat = [41, 40]\n'
    run = smart(IDLE, toml=pet).play("attack pet")
    assert run.one("refused").reason == "bad_target"
    assert run.play('gm set pet team="enemy"', "attack pet").actor("hero").target == "pet"


def test_a_move_command_takes_over_from_a_scripted_move_one_field_at_a_time(smart):
    run = smart(after(0, "move_to", "position", at=(70, 43)))
    run.play(SPAWN, "wait 1s", f"as {OGRE} move 45 60", "wait 4s")
    way = [(40, 43), *(each.to for each in run.all("moved"))]
    assert way[-1] == (45, 60)
    assert all(distance2(a, b) <= 2 for a, b in pairwise(way))
