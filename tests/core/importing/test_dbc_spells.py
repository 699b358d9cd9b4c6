import hashlib
from decimal import Decimal

import pytest

from drypull_core.importing.client_spells import import_dbc
from drypull_core.support.errors import BadInput
from tests.core.importing.game_files import (
    CHAIN_LIGHTNING,
    dbc_bytes,
    loaded,
    notes,
    started,
    write_client,
    written,
)

BOLT = {"name": "Bolt", "effect": 2, "target": 6, "range": 4, "base": 9, "sides": 5}
both_layouts = pytest.mark.parametrize("version", ["3.3.5a", "1.12"])


@pytest.fixture
def imported(tmp_path):
    def run(figures, version="3.3.5a", extra_locales=0):
        pack = import_dbc(write_client(tmp_path, {7: figures}, version, extra_locales), [7])
        content = loaded(pack, tmp_path).content
        return content.spells["spell_7"], content.auras.get("spell_7"), notes(pack)

    return run


@both_layouts
def test_chain_lightning_plays_as_its_file_says(tmp_path, version):
    pack = import_dbc(write_client(tmp_path, {421: CHAIN_LIGHTNING}, version), [421])
    run = started(pack, tmp_path, ["spell_421"]).play("cast spell_421 target_1", "wait 2s")
    spell = run.scenario.content.spells["spell_421"]
    assert (spell.name, spell.school, spell.range_yards) == ("Chain Lightning", "nature", 30)
    assert [hop.factor for hop in run.all("chain_hop")] == [1, Decimal("0.7"), Decimal("0.49")]
    assert [(hit.ms, hit.amount) for hit in run.all("damage", spell="spell_421")] == [
        (2000, 1000), (2000, 700), (2000, 490),
    ]  # fmt: skip


@both_layouts
@pytest.mark.parametrize("targets", [0, 1])
def test_a_spell_without_chain_targets_gets_no_chain(imported, version, targets):
    spell, _, said = imported(BOLT | {"chain": targets, "factor": 0.7}, version)
    assert (spell.chain, said) == (None, [])


@both_layouts
@pytest.mark.parametrize("extra_locales", [-7, 1, 8])
def test_other_numbers_of_locale_slots_shift_the_later_fields(imported, version, extra_locales):
    spell, _, said = imported(CHAIN_LIGHTNING | {"damage_class": 3}, version, extra_locales)
    assert (spell.chain.factor, spell.chain.jump_yards) == (Decimal("0.7"), Decimal("7.5"))
    assert spell.school == "nature"
    assert f"read as {version}" in said[0]


def test_a_float32_is_written_as_its_shortest_decimal(tmp_path):
    pack = import_dbc(write_client(tmp_path, {7: CHAIN_LIGHTNING | {"factor": 0.6}}), [7])
    assert str(written(pack)["spells"]["spell_7"]["chain"]["factor"]) == "0.6"


@pytest.mark.parametrize(("sides", "damage"), [(5, (10, 14)), (1, 10), (0, 9)])
def test_an_amount_is_base_points_plus_a_roll(imported, sides, damage):
    assert imported(BOLT | {"sides": sides})[0].damage == damage


def test_a_chain_heal_jumps_further_to_the_most_hurt(imported):
    spell, _, _ = imported(CHAIN_LIGHTNING | {"effect": 10, "target": 45, "range": 5})
    assert (spell.target, spell.heal, spell.range_yards) == ("friend", 1000, 40)
    assert (spell.chain.jump_yards, spell.chain.pick) == (Decimal("12.5"), "most_hurt")


@both_layouts
def test_times_and_costs(imported, version):
    figures = {"cast": 18, "cooldown": 1000, "category_cooldown": 6000, "mana": 55, "interrupt": 31}
    spell, _, _ = imported(BOLT | figures | {"attributes_2": 0x20}, version)
    assert (spell.cast_ms, spell.cooldown_ms, spell.mana) == (0, 6000, 55)
    assert (spell.damage_aborts, spell.repeat_ms) == (True, 2000)


@both_layouts
def test_a_periodic_aura_ticks_and_minus_one_is_permanent(imported, version):
    figures = BOLT | {"effect": 6, "aura": 3, "period": 2000, "duration": 21, "school": 5}
    spell, aura, _ = imported(figures, version)
    assert (spell.damage, spell.aura) == (0, "spell_7")
    assert (aura.duration_ms, aura.tick_ms, aura.damage) == (0, 2000, (10, 14))
    assert (aura.school, aura.harmful) == ("shadow", True)


@both_layouts
@pytest.mark.parametrize("bit", [0x04, 0x40])
def test_a_channel_over_an_area_ticks_itself(imported, version, bit):
    figures = {"attributes_1": bit, "effect": 27, "aura": 3, "period": 500, "duration": 27}
    spell, aura, _ = imported(BOLT | figures | {"target": 28, "radius": 14}, version)
    assert (spell.channel_ms, spell.tick_ms, spell.damage, aura) == (3000, 500, (10, 14), None)
    assert (spell.target, spell.area.radius_yards) == ("ground", 8)


def test_effects_on_one_target_are_joined_and_the_rest_reported(imported):
    figures = {"effect": [6, 2, 3], "aura": 33, "base": [-41, 17], "sides": [1, 3], "duration": 27}
    spell, aura, said = imported(BOLT | figures | {"target": [6, 6, 6], "power": 1, "mana": 150})
    assert (spell.damage, spell.mana, aura.speed_pct, aura.duration_ms) == ((18, 20), 0, -40, 3000)
    assert said == [
        "spell 7 (Bolt): a cost of 150 in power type 1 is not modelled;"
        " effect 3: type 3 is not modelled"
    ]


def test_a_missing_table_gives_a_reported_stand_in(tmp_path):
    (write_client(tmp_path, {7: BOLT | {"range": 5}}) / "SpellRange.dbc").unlink()
    assert notes(import_dbc(tmp_path, [7]), "stand-in") == [
        "spell 7 (Bolt): 30 yd for index 5 of SpellRange.dbc, which was not given"
    ]


def test_file_names_in_any_case_and_a_name_in_another_locale(tmp_path):
    spell = write_client(tmp_path, {7: BOLT | {"name": ["", "", "", "Frostblitz"]}}) / "Spell.dbc"
    spell.rename(tmp_path / "SPELL.DBC")
    assert import_dbc(tmp_path, [7]).data["spells"]["spell_7"]["name"] == "Frostblitz"


def test_the_checksum_is_recorded_and_another_is_refused(tmp_path):
    right = hashlib.sha256((write_client(tmp_path, {7: BOLT}) / "Spell.dbc").read_bytes())
    sources = import_dbc(tmp_path, [7], [right.hexdigest()]).data["sources"]
    assert sources["spell_dbc"] == {"name": "Spell.dbc", "sha256": right.hexdigest()}
    with pytest.raises(BadInput, match=f"Spell.dbc: its SHA-256 is {right.hexdigest()}"):
        import_dbc(tmp_path, [7], ["0" * 64])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "does not start with a WDBC header"),
        (dbc_bytes(216, [{0: 7}]), "with 216 fields is of no known client"),
        (dbc_bytes(234, [{0: 7}])[:-9], "the file is cut: it has 948 of 957 bytes"),
        (b"WDBC" + b"\xff" * 4 + dbc_bytes(234, [])[8:], "the file is cut"),
        (dbc_bytes(234, [{0: 7, 136: 5000}]), "points outside the strings"),
        (dbc_bytes(234, [{0: 8}, {0: 90}]), "no spell 7; the nearest is 8"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "Spell.dbc").write_bytes(data)
    with pytest.raises(BadInput, match=f"Spell.dbc: .*{cause}"):
        import_dbc(tmp_path, [7])
