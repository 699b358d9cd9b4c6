import pytest


def ogre(keys=""):
    return {"O": ("ogre", f"max_health = 1000\nattack_damage = 100\nlevel = 20\n{keys}")}


def test_swings_come_at_the_swing_time_and_stop_on_death(arena):
    run = arena("Oa", cast=ogre('ai = "none"'), sets=["actors.a.attack_damage=400"])
    run.play("as a attack ogre", "wait 10s")
    assert [(e.ms, e.health) for e in run.all("damage")] == [(0, 600), (2000, 200), (4000, 0)]
    assert run.one("died").killer == "a"
    assert (run.actor("a").target, run.actor("a").in_combat) == (None, False)


def test_an_off_hand_swings_halfway_between(arena):
    run = arena("Oa", cast=ogre('ai = "none"\noffhand_damage = 7')).play(
        "as ogre attack a", "wait 3s"
    )
    assert [(e.ms, e.amount) for e in run.all("damage")] == [
        (0, 100),
        (1000, 7),
        (2000, 100),
        (3000, 7),
    ]


def test_an_attack_out_of_reach_says_why_and_waits(arena):
    run = arena("O.....a", cast=ogre('ai = "none"')).play("as ogre attack a", "wait 1s")
    assert (run.one("why").reason, run.all("damage")) == ("out_of_range", [])
    run.play("as a move 5 0", "wait for damage amount=100 within 250ms")


@pytest.mark.parametrize(
    ("line", "reason"), [("as a attack b", "bad_target"), ("as a attack ogre", "target_dead")]
)
def test_a_friend_or_a_corpse_cannot_be_attacked(arena, line, reason):
    assert arena("Oab", cast=ogre()).play("gm kill ogre", line).one("refused").reason == reason


@pytest.mark.parametrize(
    ("keys", "taken"),
    [
        ("armor_pct=33", 67),
        ("armor=2100", 50),  # 2100 / (2100 + 400 + 85 × 20)
        ("armor=999999", 25),
        ("armor=2100 armor_pct=10", 90),
        ("resist_pct.fire=50", 100),
    ],
)
def test_armor_cuts_a_swing(arena, keys, taken):
    run = arena("Oa", cast=ogre('ai = "none"')).play(f"gm set a {keys}", "as ogre attack a")
    assert (run.one("damage").amount, run.one("damage").mitigated) == (taken, 100 - taken)


def test_crits_double_but_never_land_on_a_dummy(arena):
    run = arena("Oa", cast=ogre('ai = "none"\ncrit_pct = 100')).play("as ogre attack a")
    run.play("gm set a crit_immune=false", "wait 2s")
    assert [(e.amount, e.critical) for e in run.all("damage")] == [(100, False), (200, True)]


def test_a_miss_deals_nothing_but_starts_the_fight(arena):
    run = arena("Oa", cast=ogre('ai = "none"'), sets=["actors.a.miss_pct=100"])
    run.play("as ogre attack a", "expect missed target=a", "expect actor a in_combat=true")
    assert run.all("damage") == []


def test_healing_stops_at_full_health(arena):
    run = arena("ab", sets=["spells.heal.heal=300"]).play(
        "gm hit b 100", "as a cast heal b", "wait 3s"
    )
    heal = run.one("heal")
    assert (heal.amount, heal.overheal, heal.health) == (300, 200, 100_000)


@pytest.mark.parametrize(
    ("picture", "pulled"), [("O....a", True), ("O.....a", False), ("O.#a", False)]
)
def test_a_creature_notices_whom_it_sees_within_its_aggro_radius(arena, picture, pulled):
    run = arena(picture, cast=ogre("aggro_yards = 5")).play("wait 250ms")
    assert run.actor("ogre").in_combat is pulled


def test_a_creature_walks_round_a_wall_to_its_victim(arena):
    run = arena("O#a .#. ...", cast=ogre(), yards=4).play("gm threat ogre a", "wait for damage")
    assert [each.to for each in run.all("moved")] == [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]


@pytest.mark.parametrize(("second", "victim"), [(110, "a"), (111, "b")])
def test_a_creature_turns_only_to_threat_over_110_percent(arena, second, victim):
    sets = ["actors.a.attack_damage=100", f"actors.b.attack_damage={second}"]
    run = arena("aOb", cast=ogre(), sets=sets)
    run.play("as a attack ogre", "wait 250ms", "as b attack ogre", "wait 250ms")
    assert run.actor("ogre").target == victim


def test_healing_draws_threat_at_half(arena):
    run = arena("aOb", cast=ogre(), sets=["spells.heal.heal=400", "actors.a.attack_damage=90"])
    run.play("gm hit a 1000", "as a attack ogre", "as a stop", "as b cast heal a", "wait 3s")
    ogre_ = run.world.actors["ogre"]
    assert {foe.key: amount for foe, amount in ogre_.threat.items()} == {"a": 90, "b": 200}
    assert run.actor("ogre").target == "b"


def test_a_taunt_turns_a_creature_at_once(arena):
    run = arena("aOb", cast=ogre(), sets=["actors.a.attack_damage=500"])
    run.play("as a attack ogre", "wait 1s", "as b cast taunt ogre", "expect actor ogre target=b")
    assert run.play("wait 500ms").actor("ogre").target == "b"


def test_friends_in_sight_join_a_fight(arena):
    cast = ogre() | {"N": ("near", ""), "W": ("walled", ""), "F": ("far", "")}
    run = arena("W#aON..........F", cast=cast).play("gm threat ogre a", "wait 100ms")
    assert [key for key, each in run.view.actors.items() if each.in_combat] == ["ogre", "near", "a"]


def test_a_creature_drawn_past_its_leash_walks_home_unhurt_and_heals(arena):
    run = arena("O" + "." * 30 + "a", cast=ogre("leash_yards = 10"))
    run.play("gm hit ogre 300", "gm threat ogre a", "wait for evaded cause=leash", "gm hit ogre 5")
    assert run.one("why").reason == "evading"
    run.play("wait 5s", "expect actor ogre at=[0,0] health=1000 in_combat=false target=null")
    assert not run.actor("a").in_combat


def test_a_creature_goes_home_when_its_last_foe_dies(arena):
    run = arena("O........a", cast=ogre(), sets=["actors.a.health=1"])
    run.play("gm threat ogre a", "wait for died", "wait 3s")
    assert (run.one("evaded").cause, run.actor("ogre").at) == ("no_foes", (0, 0))


def test_combat_in_which_nobody_hunts_ends_after_six_quiet_seconds(arena):
    run = arena("Oa", cast=ogre('ai = "none"')).play("wait 1s", "gm threat ogre a", "wait 10s")
    assert run.one("combat_changed", actor="a", in_combat=False).ms == 7000


def test_the_fight_is_decided_once(arena):
    won = arena("Oa", 'win_when_dead = ["ogre"]', cast=ogre()).play("gm kill ogre", "gm kill a")
    lost = arena("Oab", 'win_when_dead = ["ogre"]', cast=ogre())
    lost.play("gm kill a", "expect no ended", "gm kill b", "gm kill ogre")
    assert (won.one("ended").outcome, lost.one("ended").outcome) == ("won", "lost")
