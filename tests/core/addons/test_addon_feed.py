import json
import re
from pathlib import Path

import pytest

from drypull_core.addons import table
from drypull_core.addons.feed import Watcher
from drypull_core.feed.events.casts import REASONS
from drypull_core.support.errors import BadInput

FOE, P, Q = "0xF1300006B5000001", "0x0000000000000003", "0x0000000000000004"
NOBODY = "0x0000000000000000"


CAST_EVENTS = (
    "SPELL_START", "SPELL_GO", "SPELL_FAILED", "SPELL_DELAYED", "SPELL_CHANNEL", "AURA_CAST",
    "UNIT_CASTEVENT",
)  # fmt: skip


def fired(run, *starts):
    rows = Watcher(run.scenario.content).feed(run.events)
    return [(row.event, *row.args) for row in rows if row.event.startswith(starts or CAST_EVENTS)]


def test_frostbolt_fires_both_starts(yard):
    assert fired(yard().play("cast frostbolt foe", "wait 2s")) == [
        ("SPELL_START_SELF", 0, 116, P, FOE, 0x2, 1500, 0, 0),
        ("UNIT_CASTEVENT", P, FOE, "START", 116, 1500),
        ("SPELL_GO_SELF", 0, 116, P, FOE, 0x100, 1, 0),
        ("UNIT_CASTEVENT", P, FOE, "CAST", 116, 0),
    ]


def test_mind_flay_has_a_start_row_but_never_the_word(yard):
    assert fired(yard().play("cast mind_flay foe", "wait 4s")) == [
        ("SPELL_START_SELF", 0, 15407, P, FOE, 0x2, 0, 3000, 1),
        ("SPELL_GO_SELF", 0, 15407, P, FOE, 0x100, 1, 0),
        ("UNIT_CASTEVENT", P, FOE, "CAST", 15407, 0),
        ("SPELL_CHANNEL_START", 15407, FOE, 3000),
        ("UNIT_CASTEVENT", P, FOE, "CHANNEL", 15407, 3000),
        ("SPELL_CHANNEL_UPDATE", 15407, FOE, 0),
    ]


def test_the_players_cancelled_channel_has_no_result_byte(yard):
    assert fired(yard().play("cast mind_flay foe", "stop"))[-2:] == [
        ("SPELL_CHANNEL_UPDATE", 15407, FOE, 0),
        ("UNIT_CASTEVENT", P, FOE, "FAIL", 15407, 0),
    ]


def test_the_players_cancelled_cast_has_the_interrupted_byte(yard):
    assert fired(yard().play("cast frostbolt foe", "stop"))[2:] == [
        ("SPELL_FAILED_SELF", 116, 0x23, 1),
        ("UNIT_CASTEVENT", P, FOE, "FAIL", 116, 0),
    ]


def test_channel_events_are_for_the_player_only(yard):
    run = yard().play("as q cast mind_flay foe", "gm hit q 1", "wait 4s")
    assert {row[0] for row in fired(run)} == {
        "SPELL_START_OTHER",
        "SPELL_GO_OTHER",
        "UNIT_CASTEVENT",
    }


def test_onlookers_see_nothing_of_a_refusal(yard):
    assert fired(yard().play("as q cast frostbolt p", "expect cast_failed")) == []


def test_a_caster_on_another_map_is_not_seen(yard):
    toml = 'maps.cellar.rows = "..."\n' + "".join(
        f'actors.{key}.map = "arena"\n' for key in ("p", "q", "foe", "other")
    )
    assert fired(yard(toml).play("gm place q 0 0 cellar", "as q cast heal", "wait 3s")) == []


def test_a_shot_has_its_flag_and_type(yard):
    run = yard().play("cast auto_shot foe", "wait 2s")
    assert fired(run, "SPELL_START_SELF", "SPELL_GO_SELF") == [
        ("SPELL_START_SELF", 0, 75, P, FOE, 0x22, 0, 0, 2),
        *[("SPELL_GO_SELF", 0, 75, P, FOE, 0x120, 1, 0)] * 2,
    ]


def test_hearthstone_carries_its_item_on_start_and_go(yard):
    run = yard().play("cast hearthstone", "wait 10s")
    assert [row[1:3] for row in fired(run, "SPELL_START_SELF", "SPELL_GO_SELF")] == [
        (6948, 8690)
    ] * 2


def test_blizzard_on_300_targets_reports_255_hits_and_no_target(yard):
    toml = 'templates.rat = { ai = "none" }'
    run = yard(toml).play(*["gm spawn rat 4 0"] * 298, "cast blizzard 4 0")
    assert len(run.one("cast_went").hits) == 300
    assert fired(run, "SPELL_GO_SELF") == [("SPELL_GO_SELF", 0, 10, P, NOBODY, 0x100, 255, 0)]
    assert fired(run, "UNIT_CASTEVENT")[-1] == ("UNIT_CASTEVENT", P, "", "CHANNEL", 10, 8000)


def test_misses_stop_at_255_too(yard):
    toml = 'templates.rat = { ai = "none", miss_pct = 100 }'
    run = yard(toml).play(*["gm spawn rat 4 0"] * 256, "cast blizzard 4 0")
    assert fired(run, "SPELL_GO_SELF")[0][-2:] == (2, 255)


def test_swings_fire_a_word_for_each_hand(yard):
    toml = "[actors.foe]\nattack_damage = 1\noffhand_damage = 1"
    assert fired(yard(toml).play("as foe attack q", "wait 1s")) == [
        ("UNIT_CASTEVENT", FOE, Q, hand, 6603, 0) for hand in ("MAINHAND", "OFFHAND")
    ]


def test_the_aura_pair_splits_by_target_not_caster(yard):
    run = yard().play("as foe cast hammer_of_justice p", "wait 3s", "cast hammer_of_justice foe")
    assert fired(run, "AURA_CAST_ON_SELF", "AURA_CAST_ON_OTHER") == [
        ("AURA_CAST_ON_SELF", 853, FOE, P, 6, 12, 0, 0, 3000, 0),
        ("AURA_CAST_ON_OTHER", 853, P, FOE, 6, 12, 0, 0, 3000, 0),
    ]


def test_a_staged_aura_passes_for_its_spell_with_no_caster(yard):
    assert fired(yard().play("gm aura q corruption")) == [
        ("AURA_CAST_ON_OTHER", 172, NOBODY, Q, 6, 3, 3000, 0, 12000, 0)
    ]


@pytest.mark.parametrize(
    ("switch", "event"),
    [
        ("NP_EnableSpellStartEvents", "SPELL_START_SELF"),
        ("NP_EnableSpellGoEvents", "SPELL_GO_SELF"),
        ("np_enableauracastevents", "AURA_CAST_ON_SELF"),
    ],
)
def test_each_switch_silences_its_own_events_while_it_is_off(yard, switch, event):
    everything = ["SPELL_START_SELF", "SPELL_GO_SELF", "UNIT_CASTEVENT", "AURA_CAST_ON_SELF"]
    run = yard().play(f"cvar {switch} 0", "cast food", "wait 2s", f"cvar {switch} 1")
    run.play(f"as q cvar {switch} 0", "cast food")
    assert [row[0] for row in fired(run)] == [e for e in everything if e != event] + everything


def test_a_row_is_one_line_of_json(yard):
    run = yard().play("wait 1s", "cast food", "cast food")
    *_, last, _ = Watcher(run.scenario.content).feed(run.events)
    assert json.loads(last.as_json()) == {
        "ms": 1000,
        "event": "SPELL_FAILED_SELF",
        "args": [433, 0x3C, 1],
    }


def test_firing_an_undeclared_name_or_argument_is_an_error():
    with pytest.raises(ValueError, match="SPELL_MISS_MINE is not a declared"):
        table.in_order("SPELL_MISS_MINE", {})
    with pytest.raises(ValueError, match="takes casterGuid, spellId"):
        table.in_order("SPELL_FAILED_OTHER", {"casterGuid": P, "spell": 1})


def test_every_reason_has_a_byte():
    assert table.RESULT_BYTES.keys() == REASONS.keys()


def test_the_docs_list_every_result_byte():
    page = (Path(__file__).parents[3] / "docs" / "casts.md").read_text(encoding="utf-8")
    listed = re.findall(r"\| `(\w+)` \| 0x(\w\w)", page)
    assert {reason: int(byte, 16) for reason, byte in listed} == table.RESULT_BYTES


class TestExpectAddon:
    def test_guids_spells_and_results_can_be_given_by_name_or_value(self, yard):
        yard().play(
            "cast frostbolt foe",
            "stop",
            "expect addon SPELL_START_SELF spellId=frostbolt casterGuid=p targetGuid=foe",
            f"expect addon spell_start_self spellid=116 casterGuid={P} targetGuid={FOE.lower()}",
            f'expect addon SPELL_START_SELF targetGuid="{FOE}" castFlags=0x2 castTimeMs>1000',
            "expect no addon SPELL_START_SELF targetGuid=other",
            "expect no addon SPELL_START_SELF targetGuid=null",
            "expect no addon SPELL_START_SELF casterGuid!=p",
            "expect 1 addon SPELL_FAILED_SELF result=interrupted result=0x23 result=35",
            "wait 2s",
            "cast blizzard 4 0",
            'expect addon UNIT_CASTEVENT word=CHANNEL targetGuid="" targetGuid=null ms=2s',
        )

    def test_next_follows_the_order_of_both_kinds_of_event(self, yard):
        run = yard().play("cast frostbolt foe", "wait 2s", "expect next cast_started")
        run.play(
            "expect next addon SPELL_START_SELF", "expect next addon UNIT_CASTEVENT word=START"
        )
        run.play("expect next cast_went", "expect next addon SPELL_GO_SELF")
        late = run.attempt("expect next cast_went", "expect next addon SPELL_START_SELF")
        assert len(late) == 2

    def test_wait_for_stops_at_the_addon_event(self, yard):
        run = yard().play("cast frostbolt foe", "wait for addon SPELL_GO_SELF numHit=1")
        assert run.world.ms == 1500

    def test_a_failure_names_the_closest_and_whose_guid_it_had(self, yard):
        run = yard().play("cast frostbolt foe")
        (failure,) = run.attempt("expect addon SPELL_START_SELF targetGuid=other")
        assert failure.cause == f"the closest, at 00:00.00, had targetGuid={FOE} (foe)"

    def test_it_still_knows_actors_and_switches_after_old_events_are_let_go(self, yard):
        run = yard().play("cvar NP_EnableSpellGoEvents 0", "cast fire_blast foe")
        run.runner.run_all([run.runner.parser.parse("say hi")] * 17_000)
        run.play("mark", "expect no addon SPELL_START_SELF", "cast counterspell foe")
        run.play(f"expect 1 addon SPELL_START_SELF targetGuid={FOE}")
        run.play("expect no addon SPELL_GO_SELF")

    @pytest.mark.parametrize(
        ("line", "message"),
        [
            ("expect no addon SPELL_STRAT_SELF", "did you mean 'SPELL_START_SELF'"),
            ("expect no addon SPELL_GO_SELF numHits=1", "did you mean 'numHit'"),
            ("expect no addon SPELL_GO_SELF casterGuid=fo", "did you mean 'foe'"),
            ("expect no addon SPELL_GO_SELF casterGuid=0x3", "16 hex digits"),
            ("expect no addon SPELL_GO_SELF casterGuid=3", "16 hex digits"),
            ("expect no addon SPELL_GO_SELF casterGuid~p", "only be tested with ="),
            ("expect no addon SPELL_GO_SELF spellId=frostblot", "did you mean 'frostbolt'"),
            ("expect no addon SPELL_GO_SELF numHit=one", "is a number"),
            ("expect no addon SPELL_GO_SELF numHit=null", "never null"),
            ("expect no addon SPELL_FAILED_SELF result=stuned", "did you mean 'stunned'"),
            ("expect no addon UNIT_CASTEVENT word=CHANEL", "did you mean 'CHANNEL'"),
            ("expect no addon", "name is missing"),
            ("expect no adon SPELL_GO_SELF", "did you mean 'addon'"),
            ("expect no SPELL_GO_SELF", "write `addon SPELL_GO_SELF`"),
            ("expect no addon_chat", "no addon runs here"),
            ("wait for addon_chat", "only watches"),
        ],
    )
    def test_a_typo_is_bad_input(self, yard, line, message):
        with pytest.raises(BadInput, match=message):
            yard().runner.parser.parse(line)

    def test_the_players_events_are_bad_input_without_a_player(self, yard):
        run = yard(player=None).play("as p cast food", "expect addon SPELL_GO_OTHER casterGuid=p")
        with pytest.raises(BadInput, match="never fires"):
            run.runner.parser.parse("expect no addon SPELL_GO_SELF")
