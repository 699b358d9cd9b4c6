"""Records of `spell_dbc` and Spell.dbc as content. tests/server_cases/spell plays many more."""

import os
from decimal import Decimal
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import drypull
from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.azerothcore.spells.records import FIELDS
from drypull_core.azerothcore.spells.spellbook import Spellbook
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.loading import spell_faults
from drypull_core.schema import Content, validate
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin
from tests.core.importing.game_files import CHAIN_LIGHTNING, write_client

ZAP = {"Effect_1": 2, "EffectBasePoints_1": 9, "EffectDieSides_1": 1, "ImplicitTargetA_1": 6}
MARK = {"Effect_1": 6, "EffectAura_1": 4, "ImplicitTargetA_1": 1, "DurationIndex": 21}
TABLES = """
INSERT INTO spellrange_dbc (ID, RangeMax_1, RangeMax_2) VALUES (6, 100, 100);
INSERT INTO spellduration_dbc (ID, Duration) VALUES (21, -1), (27, 3000);
INSERT INTO spellradius_dbc (ID, Radius, RadiusMax) VALUES (13, 10, 10);
"""
OGRE = """
INSERT INTO creature_template (entry, name, minlevel, maxlevel, faction, unit_class, AIName)
VALUES (1717, 'Hamhock', 25, 25, 14, 1, 'SmartAI');
INSERT INTO smart_scripts
(entryorguid, event_type, action_type, action_param1, target_type, comment)
VALUES (1717, 4, 11, {spell}, 2, '');
"""


def spell(spell_id, **columns):
    cells = {"ID": spell_id, "RangeIndex": 6, "SchoolMask": 4, **columns}
    values = ", ".join(map(str, cells.values()))
    return f"INSERT INTO spell_dbc ({', '.join(cells)}) VALUES ({values});"


@pytest.fixture
def book(tmp_path):
    def read(*statements, client=None, whole=False, difficulty=0):
        (path := tmp_path / "spells.sql").write_text(TABLES + "\n".join(statements))
        return Spellbook(read_sql([path], whole=whole).tables, client, difficulty)

    return read


@pytest.fixture
def play(tmp_path):
    """Start the SQL on a strip of ground, with the dummies a, b, c and d four yards apart."""

    def start(*statements, keys=""):
        (tmp_path / "case.sql").write_text("\n".join(statements))
        text = f'include = ["case.sql"]\nplayer = "a"\n[maps.strip]\nrows = "{"." * 20}"\n'
        for number, name in enumerate("abcd", 1):
            text += f'[actors.{name}]\ntemplate = "dummy"\nat = [{4 * number}, 0]\n'
        (tmp_path / "case.toml").write_text(f"{text}[azerothcore]\n{keys}\n")
        return drypull.start(tmp_path / "case.toml")

    return start


def events(run, kind):
    return [each for each in run.events if each.type == kind]


def chain_hits(run):
    run.play("gm spawn creature_1717 1 0\nwait 100ms\ngm threat creature_1717_1 a\nwait 3s")
    return [(each.target, each.amount) for each in events(run, "damage") if each.spell]


def test_a_row_casts_a_clients_chain_with_the_clients_factor(play, tmp_path):
    (folder := tmp_path / "dbc").mkdir()
    write_client(folder, {421: CHAIN_LIGHTNING})
    run = play(OGRE.format(spell=421), keys='dbc = "dbc"')
    # In single precision 0.7 × 0.7 is just under 0.49, and 1000 times that rounds to 489.99997.
    assert chain_hits(run) == [("a", 1000), ("b", 700), ("c", 489)]


@pytest.mark.skipif("DRYPULL_DBC" not in os.environ, reason="needs a real client's files")
def test_hamhock_casts_the_real_chain_lightning(play):
    folder = Path(os.environ["DRYPULL_DBC"])
    factor = Spellbook(read_sql([]).tables, folder).record(421).real("effectchainamplitude_1")
    hits = chain_hits(play(OGRE.format(spell=421), keys=f"dbc = '{folder}'"))
    assert [name for name, _ in hits] == ["a", "b", "c"]
    assert factor < 1
    for hop, (_, amount) in enumerate(hits):
        assert amount == pytest.approx(float(hits[0][1] * factor**hop), abs=1)


def test_a_row_of_spell_dbc_replaces_the_clients_record(book, tmp_path):
    write_client(tmp_path, {421: CHAIN_LIGHTNING, 422: CHAIN_LIGHTNING})
    converted = book(spell(421, **ZAP), client=tmp_path).convert([421, 422])
    spells = converted.data["spells"]
    assert [spells[key]["effects"]["effect_1"]["damage"] for key in spells] == [10, 1000]
    assert {key for key in converted.client_rows if key[0] == "spell_dbc"} == {("spell_dbc", 422)}


def test_a_vanilla_clients_file_is_refused_by_name(book, tmp_path):
    write_client(tmp_path, {421: CHAIN_LIGHTNING}, version="1.12")
    with pytest.raises(BadInput, match=r"1\.12"):
        book(client=tmp_path).exists(421)


def test_what_is_not_modelled_is_named_by_effect_and_the_rest_is_kept(book):
    charm = {"Effect_2": 6, "EffectAura_2": 6, "ImplicitTargetA_2": 6}
    converted = book(spell(1, **ZAP, **charm)).convert([1])
    (finding,) = converted.findings
    assert (finding.level, finding.key) == ("unmodelled", (1,))
    assert "effect 2: aura type 6 (charm)" in finding.message
    assert converted.data["spells"]["spell_1"]["effects"]["effect_1"]["damage"] == 10


def test_a_figure_that_the_input_lacks_is_a_stand_in(book):
    (finding,) = book(spell(1, **ZAP, CastingTimeIndex=99)).convert([1]).findings
    assert finding.level == "stand_in"
    assert "index 99 of SpellCastTimes.dbc" in finding.message


def test_a_spell_leads_to_what_it_triggers_and_summons(book):
    summon = {"Effect_1": 28, "EffectMiscValue_1": 77, "EffectMiscValueB_1": 64}
    relay = {"Effect_1": 64, "EffectTriggerSpell_1": 2}
    converted = book(spell(1, **relay), spell(2, **summon)).convert([1])
    assert (converted.spells, converted.creatures) == ({1, 2}, {77})


def test_a_summon_of_a_creature_that_the_server_lacks_brings_nothing(book):
    summon = {"Effect_1": 28, "EffectMiscValue_1": 77, "EffectMiscValueB_1": 64}
    converted = book(spell(1, **summon), whole=True).convert([1])
    assert not converted.creatures
    assert [each.code for each in converted.findings] == ["missing_summon"]


def test_a_summon_of_a_creature_that_only_the_input_lacks_gets_a_stand_in(play):
    summon = {"Effect_1": 28, "EffectMiscValue_1": 77, "EffectMiscValueB_1": 64}
    run = play(TABLES, spell(1, **summon, ImplicitTargetA_1=18)).play("cast spell_1")
    assert events(run, "spawned")[-1].template == "creature_77"


def test_a_melee_chain_jumps_five_yards_and_only_in_front(book):
    cleave = spell(1, **ZAP, EffectChainTargets_1=3, EffectChainAmplitude_1=1, DefenseType=2)
    chain = book(cleave).convert([1]).data["spells"]["spell_1"]["effects"]["effect_1"]["chain"]
    assert (chain["jump_yards"], chain["in_front"]) == (5, True)


@pytest.mark.parametrize(("mode", "cast"), [(0, "spell_1"), (1, "spell_2"), (3, "spell_2")])
def test_a_harder_mode_casts_the_spells_other_version(play, mode, cast):
    versions = "INSERT INTO spelldifficulty_dbc VALUES (1, 1, 2, 0, 0);"
    run = play(TABLES, spell(1, **MARK), spell(2, **MARK), versions, keys=f"difficulty = {mode}")
    assert events(run.play("cast spell_1"), "cast_went")[0].spell == cast


def test_linked_spells_come_on_a_cast_with_an_aura_and_at_its_end(play):
    links = """INSERT INTO spell_linked_spell (spell_trigger, spell_effect, type, comment)
    VALUES (1, 2, 0, ''), (1, 3, 2, ''), (-1, 4, 0, '');"""
    short = spell(1, **MARK | {"DurationIndex": 27})
    run = play(TABLES, short, *(spell(each, **MARK) for each in (2, 3, 4)), links)
    assert set(run.play("cast spell_1").view.actors["a"].auras) == {"spell_1", "spell_2", "spell_3"}
    assert set(run.play("wait 3s").view.actors["a"].auras) == {"spell_2", "spell_4"}


@pytest.mark.parametrize(("whole", "procs"), [(False, True), (True, False)])
def test_a_server_whose_spell_proc_is_empty_sets_off_no_proc(book, whole, procs):
    spikes = MARK | {"EffectAura_1": 43, "ProcTypeMask": 8, "ProcChance": 100}
    converted = book(spell(1, **spikes), whole=whole).convert([1])
    assert ("taking" in converted.data["auras"]["spell_1"]["proc"]) == procs
    assert [each.code for each in converted.findings] == ([] if procs else ["no_procs"])


def test_a_knock_back_goes_as_far_as_its_two_speeds_carry(book):
    # 10 yd/s across, for the 2 × 10 / 19.29 s that 10 yd/s upward keeps it in the air.
    kick = ZAP | {"Effect_1": 98, "EffectBasePoints_1": 99, "EffectMiscValue_1": 100}
    effect = book(spell(1, **kick)).convert([1]).data["spells"]["spell_1"]["effects"]["effect_1"]
    assert (effect["knockback_yards"], effect["knockback_ms"]) == (Decimal("10.4"), 1036)


class OneRecord:
    def __init__(self, cells):
        positions = {column: number for number, column in enumerate(cells)}
        self.row = Row(list(cells.values()), positions, Origin())

    def rows(self, table, **equal):
        return [self.row] if (table, equal) == ("spell_dbc", {"id": 1}) else []

    def is_whole(self, table):
        return True


ANY_CELL = st.integers(0, 165) | st.sampled_from([-1, -(2**31), 2**31 - 1, 2**32 - 1])


@given(st.fixed_dictionaries(dict.fromkeys(list(FIELDS["spell_dbc"])[1:], ANY_CELL)))
def test_any_record_becomes_valid_content(cells):
    data = Spellbook(OneRecord({"id": 1} | cells)).convert([1]).data
    assert [each.cause for each in validate.faults(data, Content, (), data)] == []
    assert [each.cause for each in spell_faults.faults(msgspec.convert(data, Content), ())] == []
