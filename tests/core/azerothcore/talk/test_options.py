"""Which options and texts are sent, and what a choice does. These pin our rules."""

import pytest

from tests.smart_arena import GUIDE, after, insert, path, row

USE = f"use {GUIDE}"


def option(number, kind=1, menu=10, **more):
    cells = {"menuid": menu, "optionid": number, "optiontext": f"n{number}", "optiontype": kind}
    return insert("gossip_menu_option", cells | {"optionnpcflag": 1, **more})


def text(number, menu=10, **more):
    cells = {"id": number, "text0_0": f"Text {number}", "probability0": 1, **more}
    return insert("npc_text", cells) + insert("gossip_menu", {"menuid": menu, "textid": number})


def errand(table="creature", giver=2, number=1):
    sql = insert("quest_template", {"id": number, "logtitle": f"Errand {number}"})
    return sql + insert(f"{table}_queststarter", {"id": giver, "quest": number})


@pytest.fixture
def guide(smart):
    """Start beside a guide whose menu is 10."""

    def start(sql, *rows, npcflag=1, **more):
        own = f"UPDATE creature_template SET npcflag = {npcflag}, gossip_menu_id = 10;"
        return smart(after(0, "set_active 0"), *rows, sql=own + sql, **more).play(
            "gm spawn creature_2 41 40"
        )

    return start


def menu(run, *lines):
    return run.play(*lines).actor("hero").menu


def test_each_type_of_option_is_listed_for_those_whom_it_serves(guide):
    run = guide("".join(option(kind, kind) for kind in range(1, 21)))
    anyone = {1, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13}
    for level, more in ((1, ()), (9, ()), (10, (16,)), (39, (16,)), (40, (16, 18, 20))):
        assert set(menu(run, f"gm set hero level={level}", USE).codes) == anyone | set(more)
    assert 14 in menu(run, "gm set hero class=3", USE).codes
    hidden = {each.subject: each.detail for each in run.all("why", reason="option_type")}
    assert hidden["n6"] == "OptionType 6: it is for the dead"


def test_an_option_of_no_known_type_is_left_out(guide):
    assert menu(guide(option(0, 0) + option(1)), USE).codes == (1,)


@pytest.mark.parametrize(
    ("sql", "codes"),
    [
        ("", (0,)),
        (insert("creature_default_trainer", {"creatureid": 2, "trainerid": 1}), (0, 1)),
        (insert("npc_vendor", {"entry": 2, "item": 5}), (0, 2)),
    ],
)
def test_a_whole_database_says_who_trains_and_who_sells(guide, sql, codes):
    sql += option(0) + option(1, 5) + option(2, 3) + insert("item_template", {"entry": 5})
    assert menu(guide(sql, toml="[azerothcore]\nwhole = true\n"), USE).codes == codes


def test_a_service_takes_its_price_says_that_it_is_unmodelled_and_closes_the_window(guide):
    run = guide(option(0, 9, boxmoney=5)).play("gm set hero copper=5")
    assert menu(run, USE).options[0].startswith("n0 (5")
    assert (menu(run, "choose 0"), run.actor("hero").copper) == (None, 0)
    assert "bank: unmodelled" in run.one("message").text


def test_a_price_that_cannot_be_paid_closes_the_window(guide):
    run = guide(option(0, boxmoney=5)).play("gm set hero copper=4")
    assert (menu(run, USE, "choose 0"), run.one("refused").reason) == (None, "cannot_afford")


def test_a_hidden_option_is_refused_with_its_reason(guide):
    run = guide(option(0, optionnpcflag=128)).play(USE, "choose 0")
    assert run.one("refused").reason == "no_npcflag"


def test_a_spirit_guide_shows_the_stock_options_under_its_own_text(guide):
    run = guide(text(3) + option(0, 7) + option(4, menu=0) + errand(), npcflag=3)
    shown = menu(run, USE, "choose 0")
    assert (shown.text, shown.options) == ("Text 3", ("n4",))


def test_a_further_menu_has_neither_quests_nor_stock_options(guide):
    sql = text(3, menu=20) + option(0, actionmenuid=20) + option(4, menu=0) + errand()
    shown = menu(guide(sql, npcflag=3), USE, "choose 0")
    assert (shown.text, shown.options) == ("Text 3", ())


def test_a_speaker_that_has_turned_hostile_takes_no_choice(guide):
    run = guide(option(0), row("emote_received 1", "set_faction 14", of=2))
    assert menu(run, USE, f"emote 1 {GUIDE}", "choose 0") is None
    assert (run.one("refused").reason, run.all("option_chosen")) == ("hostile", [])


def test_a_choice_is_announced_and_leaves_the_window_open(guide):
    run = guide(option(3))
    assert menu(run, USE, "choose 3") is not None
    assert (run.one("option_chosen").menu, run.one("option_chosen").option) == (10, 3)


def test_a_script_that_sends_menu_0_sends_a_text_alone_and_stops_the_price(guide):
    sql = text(3, menu=20) + option(0, boxmoney=5) + option(4, menu=0) + errand()
    run = guide(sql, row("gossip_select 10 0", "send_menu 0 3", "invoker", of=2), npcflag=3)
    shown = menu(run, "gm set hero copper=5", USE, "choose 0")
    assert (shown.text, shown.options, run.actor("hero").copper) == ("Text 3", (), 5)


@pytest.mark.parametrize(("sql", "words"), [("", ""), (text(3), "Text 3")])
def test_one_who_only_gives_quests_lists_several_with_no_options(guide, sql, words):
    sql += errand() + errand(number=2) + option(0, optionnpcflag=2)
    shown = menu(guide(sql, npcflag=2), USE)
    assert (shown.text, shown.options) == (words, ("Errand 1", "Errand 2"))


def test_a_text_whose_condition_fails_says_so(guide):
    cells = {"sourcetypeorreferenceid": 14, "sourcegroup": 10, "sourceentry": 4}
    dead = cells | {"conditiontypeorreference": 36, "negativecondition": 1}
    run = guide(text(3) + text(4) + insert("conditions", dead))
    assert (menu(run, USE).text, run.one("why", about="option").subject) == ("Text 3", "text 4")


@pytest.mark.parametrize(
    ("columns", "male", "female"),
    [
        ({"text0_1": "Hers"}, "Text 3", "Hers"),
        ({"probability0": 0, "text1_0": "Other"}, "Text 3", "Text 3"),
        ({"probability0": 0, "text7_1": "Last", "probability7": 0.001}, "Last", "Last"),
        ({"broadcasttextid0": 9}, "Lad", "Lass"),
    ],
)
def test_a_greeting_follows_the_speakers_gender(guide, columns, male, female):
    shared = insert("broadcast_text", {"id": 9, "maletext": "Lad", "femaletext": "Lass"})
    run = guide(text(3, **columns) + shared)
    assert menu(run, USE).text == male
    assert menu(run, f'gm set {GUIDE} gender="female"', USE).text == female


@pytest.mark.parametrize(("pause_ms", "goes_on_ms"), [(None, 180_000), (3000, 3000), (0, 0)])
def test_a_patrol_pauses_for_a_greeting(guide, pause_ms, goes_on_ms):
    sql = path("waypoint_data", 5, (41, 70))
    if pause_ms is not None:
        sql += insert(
            "creature_template_movement", {"creatureid": 2, "interactionpausetimer": pause_ms}
        )
    run = guide(sql, after(0, "start_path 5", of=2)).play(
        "wait 100ms", USE, f"wait {goes_on_ms + 600}ms"
    )
    # It walks 2.5 yd a second, and a step is told within a yard of being taken.
    assert 200 <= run.all("moved")[0].ms - goes_on_ms <= 600


# Objects


def thing(guide, columns, sql=""):
    sql += f"UPDATE gameobject_template SET {columns} WHERE entry = 1;" + text(3, menu=20)
    run = guide(sql + option(0, menu=20, optionnpcflag=0) + option(1, 3, menu=20))
    return run.play("gm spawn object_1 40 41", "use object_1_1")


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ("type = 2, data3 = 20", ("Errand 1", "n0")),
        ("type = 2", ("Accept", "Not now")),
        ("type = 10, data19 = 20", ("n0",)),
        ("type = 10, data19 = 20, data7 = 1", None),
        ("type = 10", None),
        ("type = 0, data3 = 20", None),
    ],
)
def test_an_object_shows_plain_options_by_its_type_and_quests_only_as_a_giver(
    guide, columns, options
):
    shown = menu(thing(guide, columns, errand("gameobject", 1)))
    assert (shown and shown.options) == options


@pytest.mark.parametrize(("kind", "offers"), [(2, ("object_1_1",)), (10, ())])
def test_only_a_quest_giving_object_is_marked(guide, kind, offers):
    assert thing(guide, f"type = {kind}", errand("gameobject", 1)).actor("hero").offers == offers


@pytest.mark.parametrize(("own_quest", "reasons"), [(0, []), (-1, []), (1, ["quest_state"])])
def test_a_goober_says_when_its_own_quest_keeps_it_from_counting(guide, own_quest, reasons):
    run = thing(guide, f"type = 10, data1 = {own_quest}", errand())
    assert [each.reason for each in run.all("why", about="quest")] == reasons
