"""Targets that no recorded case covers. The values are worked out from the server's source."""

from drypull_core.space.geometry import distance2
from tests.smart_arena import IMP, MARK, OGRE, after, insert, row, spawn

FIGHT = (
    "gm place ally 40 60",
    "gm spawn creature_1 40 43",
    f"gm threat {OGRE} ally",
    f"gm threat {OGRE} hero",
)


def picked(smart, target, *lines):
    run = smart(row("in_combat 0 0 50 50", "emote 1", target)).play(*FIGHT, *lines, "wait 3s")
    return {each for (each,) in run.targets()}


def test_random_enemy_draws_from_the_whole_threat_list(smart):
    assert picked(smart, "random_enemy") == {"hero", "ally"}


def test_random_enemy_keeps_within_its_distance(smart):
    assert picked(smart, "random_enemy 10") == {"hero"}


def test_random_enemy_leaves_out_those_with_its_aura(smart):
    assert picked(smart, f"random_enemy 0 0 0 {MARK}", f"gm aura hero spell_{MARK}") == {"ally"}


def test_a_guid_finds_that_spawn_at_any_distance_if_its_entry_fits(smart):
    run = smart(
        after(0, "emote 1", "creature_by_guid 7 4"),
        after(0, "emote 1", "creature_by_guid 7 2"),
        after(0, "activate_object", "object_by_guid 9 1"),
        sql=spawn("creature", 7, 4, (2, 2)) + spawn("gameobject", 9, 1, (3, 3), state=1),
        toml='[actors.imp]\ntemplate = "creature_4"\nguid = 7\nat = [2, 2]\n'
        '[actors.door]\ntemplate = "object_1"\nguid = 9\nat = [3, 3]\n',
    )
    run.play("gm spawn creature_1 70 70", "wait 100ms")
    assert [run.targets(row=n) for n in range(3)] == [[("imp",)], [], [("door",)]]
    assert run.one("object_changed").state == "active"


def test_a_random_point_is_drawn_anew_for_each_summon(smart):
    run = smart(after(0, "summon 4 8", "random_point 10 5 1"))
    run.play("gm spawn creature_1 20 20", "wait 100ms")
    fields = [each.at for each in run.all("spawned", template="creature_4")]
    assert len(fields) == 5
    assert len(set(fields)) > 1
    assert all(distance2(each, (20, 20)) <= 11**2 for each in fields)


def test_players_by_role_goes_by_the_party_role(smart):
    healer = '[actors.priest]\ntemplate = "dummy"\nai = "healer"\nat = [41, 41]\n'
    run = smart(after(0, "emote 1", "players_by_role 30 2"), toml=healer)
    run.play("gm spawn creature_1 40 50", "wait 100ms")
    assert run.targets() == [("priest",)]


def test_summons_are_its_own_of_that_entry(smart):
    run = smart(
        after(0, "summon 4 8"),
        after(0, "summon 2 8"),
        after(100, "despawn", "summons 4"),
    )
    run.play("gm spawn creature_1 20 20", "wait 50ms", "gm spawn creature_4 21 21", "wait 1s")
    assert run.targets(row=2) == [(IMP,)]
    assert run.one("despawned").actor == IMP


def test_a_formation_gives_its_members_its_leader_or_all_but_itself(smart):
    sql, toml = "", ""
    for guid, entry in ((1, 2), (2, 1), (3, 4)):
        sql += spawn("creature", guid, entry, (guid, 5))
        sql += insert("creature_formations", {"leaderguid": 1, "memberguid": guid, "groupai": 1})
        toml += (
            f'[actors.n{guid}]\ntemplate = "creature_{entry}"\nguid = {guid}\nat = [{guid}, 5]\n'
        )
    kinds = "formation 0", "formation 1", "formation 2 0 1"
    run = smart(*(after(0, "emote 1", each) for each in kinds), sql=sql, toml=toml)
    run.play("wait 100ms")
    assert [run.targets(row=n) for n in range(3)] == [[("n2", "n3")], [("n1",)], [("n1", "n3")]]


def test_the_owners_owner_of_a_guardians_summon_is_the_guardians_player(smart):
    call = '[spells.call]\ntarget = "self"\nsummon = { template = "creature_4", role = "guardian" }'
    run = smart(after(0, "summon 2 8", of=4), after(0, "emote 1", "owner 1", of=2), toml=call)
    assert run.play("cast call", "wait 300ms").targets("creature_2") == [("hero",)]


def test_a_player_has_no_owner(smart):
    run = smart(row("emote_received 1", "summon 2 8 0 0 0 2"), after(0, "emote 1", "owner 1", of=2))
    run.play("gm spawn creature_1 40 43", f"emote 1 {OGRE}", "wait 200ms")
    assert run.whys() == [("creature_2:0", "no_target")]


def test_one_that_stands_on_the_same_spot_is_within_any_distance(smart):
    run = smart(after(0, "emote 1", "creatures_within 4 5"))
    run.play("gm spawn creature_4 40 43", "gm spawn creature_1 40 43", "wait 100ms")
    assert run.targets() == [(IMP,)]
