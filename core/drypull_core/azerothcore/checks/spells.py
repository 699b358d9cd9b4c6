"""The start-up tests of the tables that add to spells."""

from __future__ import annotations

from drypull_core.azerothcore.checks.inspection import DROPPED, Checked, Inspection

_STORED_POSITION = 17
_FIRST_NEGATIVE_BIT = 0x1000
_FIRST_POSITIVE_BIT = 0x2000000


def check_side_tables(inspection: Inspection) -> None:
    """Test links, threat, jump distances, destinations and custom attributes."""
    for link in inspection.each("spell_linked_spell"):
        for column in ("spell_trigger", "spell_effect"):
            link.need(column, "spell", number=abs(link[column]))
    for threat in inspection.each("spell_threat"):
        threat.need("entry", "spell")
    for jump in inspection.each("spell_jump_distance"):
        jump.need("ID", "spell")
    for destination in inspection.each("spell_target_position"):
        _check_destination(destination)
    for attributes in inspection.each("spell_custom_attr"):
        _check_attributes(attributes)


def _check_destination(row: Checked) -> None:
    row.need("MapID", "map")
    row.need("ID", "spell")
    if not any(row.real(f"Position{axis}") for axis in "XYZ"):
        row.error("bad_position", "its position is (0, 0, 0)", "Fill it in", DROPPED)
    spell, effect = row.inspection.spellbook.record(row["ID"]), row["EffectIndex"] + 1
    targets = (f"implicittargeta_{effect}", f"implicittargetb_{effect}")
    if spell and _STORED_POSITION not in map(spell.integer, targets):
        problem = f"effect {effect} of spell {spell.id} does not aim at a stored position"
        mend = f"EffectIndex counts from 0, and that effect needs target {_STORED_POSITION}"
        row.error("bad_value", problem, mend, DROPPED)


def _check_attributes(row: Checked) -> None:
    spell = row.inspection.spellbook.record(row["spell_id"])
    if spell is None:
        return
    for index in range(3):
        both = (_FIRST_NEGATIVE_BIT | _FIRST_POSITIVE_BIT) << index
        marked = row["attributes"] & both
        if marked and not spell.integer(f"effect_{index + 1}"):
            problem = f"attributes marks effect {index + 1}, which the spell lacks"
            outcome = {"attributes": row["attributes"] & ~both}
            row.error("bad_flags", problem, f"Remove {marked} from it", outcome)
        elif marked == both:
            problem = f"attributes makes effect {index + 1} both harmful and helpful"
            outcome = {"attributes": row["attributes"] & ~(_FIRST_NEGATIVE_BIT << index)}
            row.error("bad_flags", problem, "Keep one of the two bits", outcome)
