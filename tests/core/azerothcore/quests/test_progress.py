"""Goals, credit, loot and rewards. These pin our rules."""

import pytest

from tests.smart_arena import GUIDE, MARK, OGRE, after, insert, row

TAKE = "gm quest hero quest_1 taken"
ACCEPT = f"use {GUIDE}\nchoose Errand\nchoose Accept"
HAND_IN = f"use {GUIDE}\nchoose Errand\nchoose Complete"
WAVE = f"emote 1 {GUIDE}"
OGRES = {"requirednpcorgo1": 1, "requirednpcorgocount1": 2}
TAILS = {"requireditemid1": 5, "requireditemcount1": 3}
EVENT = {"specialflags": 2}


@pytest.fixture
def quest(smart):
    """Start with quest 1, which the guide gives and takes back, and a wave that runs `action`."""

    def start(action="set_active 0", target="invoker", *, rows=(), addon=(), sql="", **columns):
        text = "UPDATE creature_template SET npcflag = 3 WHERE entry = 2;"
        text += insert("quest_template", {"id": 1, "logtitle": "Errand", **columns})
        text += insert("quest_template_addon", {"id": 1, **dict(addon)})
        for role in ("starter", "ender"):
            text += insert(f"creature_quest{role}", {"id": 2, "quest": 1})
        run = smart(row("emote_received 1", action, target, of=2), *rows, sql=text + sql)
        return run.play("gm spawn creature_2 41 40", "gm spawn creature_1 40 43")

    return start


def entry(run, actor="hero"):
    found = run.actor(actor).quests["quest_1"]
    return (found.state, *found.kills)


def bags(run, actor="hero"):
    return sorted(run.actor(actor).items)


def reasons(run):
    return [each.reason for each in run.all("why", about="quest")]


def drop(table="creature", **columns):
    sql = "UPDATE creature_template SET lootid = 1 WHERE entry = 1;"
    return sql + insert(f"{table}_loot_template", {"entry": 1, "item": 5, **columns})


def group(run, x=60, y=40):
    run.play('gm set ally ai="healer"', "control ally", f"gm place ally {x} {y}")
    return run.play(TAKE, "gm quest ally quest_1 taken")


def test_goals_come_in_the_order_of_the_quest_log_with_their_words(quest):
    run = quest(
        sql=insert("item_template", {"entry": 5, "name": "Tail"}),
        addon=EVENT, questlevel=-1, areadescription="Escort",
        requirednpcorgo1=1, requirednpcorgocount1=2,
        requirednpcorgo2=3, requirednpcorgocount2=1, objectivetext2="Mage humbled",
        requirednpcorgo4=-2, requirednpcorgocount4=3,
        requireditemid1=5, requireditemcount1=4, requireditemid6=6, requireditemcount6=5,
        requiredplayerkills=6, rewardmoney=-7, requiredfactionid1=69, requiredfactionvalue1=8,
    )  # fmt: skip
    shown = run.scenario.content.quests["quest_1"]
    assert [(goal.text.split(" (")[0], goal.count) for goal in shown.goals] == [
        ("Ogre", 2), ("Mage humbled", 1), ("Lever", 3), ("Tail", 4), ("Item 6", 5), ("Escort", 1),
        ("Players slain", 6), ("Copper", 7), ("Reputation with faction 69", 8),
    ]  # fmt: skip
    assert (shown.level, shown.taken_back_by) == (0, ("creature_2",))


def test_only_accepting_a_quest_is_marked_as_that(quest):
    run = quest(**OGRES).play(ACCEPT, "abandon quest_1", TAKE)
    assert [each.accepted for each in run.all("quest_updated")] == [True, False, False]
    assert run.actor("hero").menu is None


def test_a_kill_credit_column_counts_as_that_creature(quest):
    sql = "UPDATE creature_template SET killcredit2 = 3 WHERE entry = 1;"
    run = quest(sql=sql, requirednpcorgo2=3, requirednpcorgocount2=2, **OGRES)
    assert entry(run.play(TAKE, f"gm kill {OGRE}")) == ("taken", 1, 1)


def test_a_reputation_goal_follows_the_flag_and_is_never_negative(quest):
    run = quest(requiredfactionid1=69, requiredfactionvalue1=100).play(TAKE)
    assert entry(run.play('gm set hero flags=["reputation_69=150"]')) == ("complete", 100)
    assert entry(run.play('gm set hero flags=["reputation_69=-5"]')) == ("taken", 0)


def test_an_unrelated_item_updates_no_quest(quest):
    run = quest(**TAILS).play(TAKE, "gm set hero items=[9]")
    assert len(run.all("quest_updated")) == 1


def test_an_event_reaches_only_its_own_goal_and_only_while_the_quest_is_under_way(quest):
    run = quest("quest_event 1", addon=EVENT, **OGRES).play(WAVE)
    assert (reasons(run), run.all("quest_updated")) == (["quest_state"], [])
    assert entry(run.play(TAKE, WAVE)) == ("taken", 0, 1)


def test_a_group_event_reaches_the_party(quest):
    run = group(quest("group_quest_event 1", addon=EVENT)).play(WAVE)
    assert entry(run) == entry(run, "ally") == ("complete", 1)


@pytest.mark.parametrize(("x", "count"), [(74, 1), (75, 0)])
def test_the_party_shares_a_kill_within_74_yards_of_it(quest, x, count):
    run = group(quest(**OGRES), x, 43).play(f"gm place {OGRE} 0 43", f"gm kill {OGRE}")
    assert (entry(run), entry(run, "ally")) == (("taken", 1), ("taken", count))


def test_a_player_in_no_group_gets_a_kill_from_any_distance(quest):
    run = quest(**OGRES).play(TAKE, "gm place hero 79 79", f"gm place {OGRE} 0 0")
    assert entry(run.play(f"gm kill {OGRE}")) == ("taken", 1)


def test_a_scripts_credit_goes_to_its_target_and_their_party(quest):
    run = group(quest("kill_credit 1", **OGRES)).play(WAVE)
    assert (entry(run), entry(run, "ally")) == (("taken", 1), ("taken", 1))
    assert len(run.targets("creature_2")) == 1


@pytest.mark.parametrize("target", ["self", "none"])
def test_a_scripts_credit_with_no_target_goes_to_whoever_tapped_it(quest, target):
    rows = [row("emote_received 1", "kill_credit 1", target)]
    run = quest(rows=rows, **OGRES).play(TAKE, f"emote 1 {OGRE}")
    assert run.whys() == [("creature_1:0", "no_target")]
    run.play("gm set hero attack_damage=10", f"attack {OGRE}", "wait 100ms", f"emote 1 {OGRE}")
    assert (entry(run), len(run.targets())) == (("taken", 1), 1)


def test_an_evade_forgets_who_tapped_it(quest):
    run = quest(rows=[row("emote_received 1", "evade")], **OGRES)
    run.play(TAKE, "gm set ally attack_damage=10", "gm place ally 40 44", f"as ally attack {OGRE}")
    run.play("wait 100ms", f"emote 1 {OGRE}", "wait 1s", f"gm kill {OGRE}")
    assert entry(run) == ("taken", 1)


@pytest.mark.parametrize(("damage", "count"), [(500, 1), (499, 0)])
def test_a_creature_that_dies_by_its_script_needs_half_its_health_dealt(quest, damage, count):
    run = quest(rows=[row("emote_received 1", "die")], **OGRES)
    run.play(TAKE, f"gm set hero attack_damage={damage}", f"attack {OGRE}", "wait 100ms")
    assert entry(run.play(f"emote 1 {OGRE}")) == ("taken", count)
    assert reasons(run) == ["no_credit"] * (1 - count)


@pytest.mark.parametrize(("flags", "count"), [(0, 0), (0x200000, 2)])
def test_too_small_a_share_loses_a_death_rows_credit_too_unless_a_flag_waives_it(
    quest, flags, count
):
    rows = [row("emote_received 1", "die"), row("death", "kill_credit 1")]
    sql = f"UPDATE creature_template SET flags_extra = {flags} WHERE entry = 1;"
    run = quest(rows=rows, sql=sql, **OGRES)
    run.play(TAKE, "gm set hero attack_damage=10", f"attack {OGRE}", "wait 100ms")
    assert entry(run.play(f"emote 1 {OGRE}"))[1] == count


@pytest.mark.parametrize(("special", "state"), [(0, "complete"), (0x80, "failed")])
def test_a_complete_quest_fails_only_with_the_flag_for_that(quest, special, state):
    assert entry(quest("fail_quest 1", addon={"specialflags": special}).play(ACCEPT, WAVE)) == (
        state,
    )


@pytest.mark.parametrize("line", [WAVE, "gm quest hero quest_1 failed"])
def test_a_failed_quest_keeps_its_counts(quest, line):
    run = quest("fail_quest 1", **OGRES).play(TAKE, f"gm kill {OGRE}", line)
    assert entry(run) == ("failed", 1)


@pytest.mark.parametrize("ending", [WAVE, HAND_IN, "abandon quest_1", "gm despawn hero"])
def test_the_clock_stops_with_the_quest(quest, ending):
    run = quest("fail_quest 1", addon={"specialflags": 0x80}, timeallowed=1).play(ACCEPT, ending)
    assert [each for each in run.play("wait 2s").all("quest_updated") if each.ms] == []


def test_taking_a_timed_quest_again_starts_its_clock_again(quest):
    run = quest(timeallowed=60, **OGRES).play(TAKE, "wait 1s", TAKE, "wait 61s")
    assert run.one("quest_updated", state="failed").ms == 61_000


def test_a_tracking_quest_is_rewarded_as_soon_as_it_is_complete(quest):
    run = quest(flags=0x400, rewardmoney=7, **OGRES).play(TAKE, f"gm kill {OGRE}")
    assert entry(run) == ("taken", 1)
    run.play("gm spawn creature_1 5 5", "gm kill creature_1_2")
    assert (entry(run), run.actor("hero").copper) == (("rewarded",), 7)


def test_staging_a_quest_complete_gives_just_the_items_that_are_lacking(quest):
    run = quest(requireditemid2=6, requireditemcount2=1, **TAILS, **OGRES)
    run.play("gm set hero items=[5,6,6]", "gm quest hero quest_1 complete")
    assert (entry(run), bags(run)) == (("complete", 2, 3, 1), [5, 5, 5, 6, 6])


def test_a_start_item_is_one_by_default_and_goes_only_with_a_quest_in_the_log(quest):
    run = quest(startitem=5).play("gm set hero items=[5]", "gm quest hero quest_1 none", TAKE)
    assert bags(run) == [5, 5]
    assert bags(run.play("gm reward hero quest_1")) == [5, 5]


def test_a_reward_takes_and_gives_from_every_column_but_one_choice_only(quest):
    run = quest(
        requireditemid6=5, requireditemcount6=1, itemdrop4=6, itemdropquantity4=2,
        rewardchoiceitemid5=7, rewardchoiceitemquantity5=2,
        rewardchoiceitemid6=8, rewardchoiceitemquantity6=1, rewarditem4=9, rewardamount4=1,
    )  # fmt: skip
    assert bags(run.play("gm set hero items=[5,5,6]", ACCEPT, HAND_IN)) == [5, 7, 7, 9]


@pytest.mark.parametrize(
    ("money", "difficulty", "paid"), [(5, 0, 5), (5, 1, 5), (0, 2, 700), (-1, 2, -1)]
)
def test_money_by_level_replaces_only_a_reward_and_only_if_there_is_some(
    quest, money, difficulty, paid
):
    sql = insert("quest_money_reward", {"level": 20, "money0": 3, "money2": 700})
    run = quest(sql=sql, rewardmoney=money, rewardmoneydifficulty=difficulty)
    run.play("gm set hero copper=10", ACCEPT, HAND_IN)
    assert run.actor("hero").copper == 10 + paid
    assert any("Reward:" in each.text for each in run.all("gossip_shown")) == (paid > 0)


@pytest.mark.parametrize("column", ["rewardspell", "rewarddisplayspell"])
def test_the_ender_casts_the_rewards_spell(quest, column):
    went = quest(**{column: MARK}).play(ACCEPT, HAND_IN).one("cast_went")
    assert (went.caster, went.hits) == (GUIDE, ("hero",))


def test_the_player_casts_a_rewards_spell_that_only_touches_its_caster(quest):
    sql = f"UPDATE spell_dbc SET ImplicitTargetA_1 = 1 WHERE ID = {MARK};"
    assert quest(sql=sql, rewardspell=MARK).play(ACCEPT, HAND_IN).one("cast_went").caster == "hero"


def test_the_player_casts_the_source_spell_on_accepting(quest):
    assert quest(addon={"sourcespellid": MARK}).play(ACCEPT).one("cast_went").caster == "hero"


def test_a_quest_that_skips_the_log_still_needs_its_items(quest):
    run = quest(questtype=0, **TAILS).play("gm set hero items=[5]", HAND_IN)
    assert (run.one("refused").detail, run.actor("hero").menu is None) == ("Item 5 1/3", False)


def test_the_log_holds_25_quests(quest):
    others = range(2, 27)
    sql = "".join(
        insert("quest_template", {"id": n}) + insert("creature_questender", {"id": 1, "quest": n})
        for n in others
    )
    run = quest("offer_quest 1 1", sql=sql).play(
        *(f"gm quest hero quest_{n} taken" for n in others)
    )
    assert run.play(ACCEPT).one("refused").reason == "quest_log_full"
    assert reasons(run.play(WAVE)) == ["quest_log_full"]
    assert run.all("quest_updated", quest="quest_1") == []
    assert entry(run.play("abandon quest_2", WAVE)) == ("complete",)


# Loot


@pytest.mark.parametrize(
    ("columns", "had", "items"),
    [
        ({"chance": 0}, [], [5]),
        ({"chance": -100, "mincount": 0, "maxcount": 0}, [5, 5], [5, 5, 5]),
        ({"mincount": 2, "maxcount": 1}, [], [5, 5]),
        ({"reference": 9}, [], []),
        ({}, [5, 5, 5], [5, 5, 5]),
    ],
)
def test_a_kill_drops_what_is_still_needed(quest, columns, had, items):
    run = quest(sql=drop(**columns), **TAILS, **OGRES)
    assert (
        bags(run.play(f"gm set hero items={had}".replace(", ", ","), TAKE, f"gm kill {OGRE}"))
        == items
    )


def test_a_chest_drops_by_its_chance_and_each_miss_says_so(quest):
    sql = "UPDATE gameobject_template SET type = 3, data1 = 1 WHERE entry = 1;"
    run = quest(sql=sql + drop("gameobject", chance=25), requireditemid1=5, requireditemcount1=999)
    run.play(TAKE, "gm spawn object_1 40 41", *["use object_1_1"] * 200)
    assert 30 < len(bags(run)) < 70
    assert reasons(run) == ["chance"] * (200 - len(bags(run)))


# Offers by a script


def test_a_script_offers_a_quest_only_to_one_who_may_take_it(quest):
    run = quest("offer_quest 1", minlevel=21).play(WAVE)
    assert (reasons(run), run.actor("hero").menu) == (["level_too_low"], None)
    assert entry(run.play("gm set hero level=21", WAVE, "choose Accept")) == ("complete",)


def test_an_object_adds_the_quest_that_it_would_offer(quest):
    run = quest(rows=[after(0, "offer_quest 1", "closest_player 9", source=1)], minlevel=21)
    assert entry(run.play("gm spawn object_1 40 41", "wait 100ms")) == ("complete",)


@pytest.mark.parametrize(
    ("action", "reason"), [("set_faction 14", "hostile"), ("set_npc_flags 1", "no_npcflag")]
)
def test_a_giver_that_changes_while_its_page_is_open_refuses(quest, action, reason):
    run = quest(action, "self").play(f"use {GUIDE}", "choose Errand", WAVE, "choose Accept")
    assert (run.one("refused").reason, run.all("quest_updated")) == (reason, [])


def test_a_quest_cannot_be_accepted_from_one_who_does_not_start_it(quest):
    run = quest("offer_quest 1", sql="DELETE FROM creature_queststarter;").play(
        WAVE, "choose Accept"
    )
    assert run.one("refused").reason == "not_offered"


def test_a_quest_that_fails_while_its_page_is_open_cannot_be_handed_in(quest):
    run = quest().play(ACCEPT, f"use {GUIDE}", "choose Errand", "gm quest hero quest_1 failed")
    assert run.play("choose Complete").one("refused").reason == "quest_state"


def test_each_page_has_its_own_text(quest):
    sql = insert("quest_request_items", {"id": 1, "completiontext": "Well?"})
    sql += insert("quest_offer_reward", {"id": 1, "rewardtext": "Thanks."})
    run, pages = quest(sql=sql, questdescription="Help.", logdescription="Kill.", **OGRES), []
    for state in ("none", "taken", "complete"):
        run.play(f"gm quest hero quest_1 {state}", f"use {GUIDE}", "choose Errand")
        pages.append(run.actor("hero").menu.text.split("\n\n")[1:])
    assert pages == [["Help.", "|cffffd100Kill.|r"], ["Well?"], ["Thanks."]]


@pytest.mark.parametrize(
    ("follows", "columns", "states"),
    [(2, {"flags": 0x80000}, ["taken", "complete"]), (2, {"minlevel": 21}, []), (0, {}, [])],
)
def test_the_next_quest_opens_only_if_it_follows_and_may_be_taken(quest, follows, columns, states):
    sql = insert("quest_template", {"id": 2, **columns})
    run = quest(
        sql=sql + insert("creature_queststarter", {"id": 2, "quest": 2}), rewardnextquest=follows
    )
    run.play(ACCEPT, HAND_IN)
    assert [each.state for each in run.all("quest_updated", quest="quest_2")] == states
    assert (run.actor("hero").menu is not None) == bool(states)


def test_a_quest_that_is_not_listed_says_why_unless_it_is_the_players_already(quest):
    run = quest(minlevel=21).play(f"use {GUIDE}")
    assert reasons(run) == ["level_too_low"]
    assert reasons(run.play("gm reward hero quest_1", f"use {GUIDE}")) == ["level_too_low"]
    run = quest("set_npc_flags 1", "self").play(WAVE, f"use {GUIDE}")
    assert run.one("why", about="quest").detail == "npcflag lacks 2"
