"""What only a server's content asks of a cast: conditions, waived costs, charges and interrupts."""

import pytest

from tests import smart_arena
from tests.core.rules.yard import bearers, whys
from tests.smart_arena import MARK, SLOW_BOLT, ZAP, after, insert, row, spawn

OGRE = "creature_1"
OBJECT_ENTRY, PLAYER = 31, 4
"""A condition on the kind of an object, and the kind that players are."""
TRIGGERED, WAIVES_CROWD_CONTROL, WAIVES_COST = 2, 0x10000, 0x4


@pytest.fixture
def ogre(tmp_path):
    def start(*rows, sql="", toml=""):
        return smart_arena.start(
            tmp_path, *rows, sql=spawn("creature", 1, 1, (42, 40)) + sql, toml=toml
        )

    return start


def condition(source, spell, negated, group=0, target=0):
    """Return SQL that wants a player, or with `negated` anything else."""
    cells = {"SourceTypeOrReferenceId": source, "SourceGroup": group, "SourceEntry": spell}
    cells |= {"ConditionTypeOrReference": OBJECT_ENTRY, "ConditionTarget": target}
    return insert("conditions", cells | {"ConditionValue1": PLAYER, "NegativeCondition": negated})


@pytest.mark.parametrize("flags", [0, TRIGGERED])
@pytest.mark.parametrize(("negated", "hits"), [(0, 1), (1, 0)])
def test_a_condition_on_the_target_holds_for_a_triggered_cast_too(ogre, flags, negated, hits):
    cast = after(100, f"cast {ZAP} {flags}", "closest_player 10")
    run = ogre(cast, sql=condition(17, ZAP, negated, target=1)).play("wait 200ms")
    assert len(run.all("damage", spell="spell_1")) == hits


def test_one_whom_a_condition_keeps_out_of_an_area_gets_a_why(ogre):
    sql = insert("spellradius_dbc", {"ID": 8, "Radius": 5, "RadiusMax": 5})
    blast = {"ID": 9, "CastingTimeIndex": 1, "RangeIndex": 6, "Effect_1": 2, "EffectDieSides_1": 1}
    enemies_around = {"ImplicitTargetA_1": 22, "ImplicitTargetB_1": 15, "EffectRadiusIndex_1": 8}
    sql += insert("spell_dbc", blast | enemies_around) + condition(13, 9, 1, group=1)
    assert ("hero", "forbidden") in whys(ogre(after(100, "cast 9"), sql=sql).play("wait 200ms"))


@pytest.mark.parametrize(
    ("waived", "hits"), [(WAIVES_CROWD_CONTROL, 0), (WAIVES_CROWD_CONTROL | WAIVES_COST, 1)]
)
def test_a_triggered_cast_that_is_not_free_must_be_paid_for(ogre, waived, hits):
    cast = after(100, f"cast {ZAP} {TRIGGERED} {waived}", "closest_player 10")
    run = ogre(cast, toml="[spells.spell_1]\nmana = 5").play("wait 200ms")
    assert len(run.all("damage", spell="spell_1")) == hits


@pytest.mark.parametrize(("spell", "broken"), [(SLOW_BOLT, 1), (ZAP, 0)])
def test_a_script_that_interrupts_one_spell_leaves_another(ogre, spell, broken):
    rows = (
        after(100, f"cast {SLOW_BOLT}", "closest_player 10"),
        row("data_set 1 1", f"interrupt 1 {spell} 1"),
    )
    run = ogre(*rows).play("wait 200ms", f"gm event {OGRE} data_set 1 1")
    assert len(run.all("cast_failed", reason="interrupted")) == broken


@pytest.mark.parametrize(
    ("charges", "spent", "left"), [(1, 1, []), (2, 1, [OGRE]), (2, 2, []), (0, 1, [OGRE])]
)
def test_an_aura_ends_with_the_last_charge_that_a_script_takes(ogre, charges, spent, left):
    rows = after(100, f"add_aura {MARK}"), after(200, f"remove_aura {MARK} {spent}")
    run = ogre(*rows, toml=f"[auras.spell_3]\nproc.charges = {charges}").play("wait 300ms")
    assert (run.one("aura_applied").actor, bearers(run, "spell_3")) == (OGRE, left)


def test_a_script_hears_of_a_spell_that_has_hit(ogre):
    run = ogre(row(f"spell_hit {ZAP}", "talk 1"), row("death", f"cast {ZAP}"))
    assert run.play(f"cast spell_1 {OGRE}").said() == [(0, "1")]


def test_one_whom_a_script_kills_as_a_blow_lands_dies_once_and_takes_no_damage(ogre):
    toml = "[spells.x]\ndamage = 5\nleech_factor = 1\n[spells.y]\nkill = true"
    for spell in "xy":
        run = ogre(row("damaged 0 99999", "die"), toml=toml).play(f"cast {spell} {OGRE}")
        assert (run.one("died").actor, run.all("heal"), run.all("damage", spell=spell)) == (
            OGRE,
            [],
            [],
        )


def test_a_spell_brings_in_all_of_its_count_of_a_servers_creatures(ogre):
    toml = '[spells.x]\ntarget = "self"\nsummon = { template = "creature_4", count = 2 }'
    run = ogre(row("death", "talk 1", of=4), toml=toml).play(f"as {OGRE} cast x")
    assert len(run.all("spawned", template="creature_4")) == 2


def test_a_fear_sets_a_servers_creature_running_when_it_is_gained(ogre):
    toml = '[spells.x]\naura = "dread"\n[auras.dread]\nfears = true\nduration_ms = 5000'
    assert ogre(toml=toml).play(f"cast x {OGRE}", "wait 2s").actor(OGRE).at[0] > 45
