from decimal import Decimal

from tests.core.azerothcore.checks.worlds import creature, insert

STATS = insert(
    "creature_classlevelstats", level=20, **{"class": 2}, basehp0=433, basehp1=1000, basemana=490,
    basearmor=836, attackpower=70, damage_base=10, damage_exp1=20,
)  # fmt: skip
LEVEL_20 = {"minlevel": 20, "maxlevel": 22, "unit_class": 2}


def test_figures_follow_the_servers_arithmetic(loaded):
    sql = STATS + creature(
        **LEVEL_20, HealthModifier=1.5, ManaModifier=2, DamageModifier=2, BaseAttackTime=1500,
        speed_run=1.5,
    )  # fmt: skip
    ogre = loaded(sql).content.templates["creature_7"]
    assert (ogre.level, ogre.max_health, ogre.max_mana, ogre.armor) == (20, 650, 980, 836)
    # (10 to 15, and 70 / 14 from attack power) × 2 × 1.5 s
    assert (ogre.attack_damage, ogre.swing_ms) == ((45, 60), 1500)
    assert ogre.speed_yards == Decimal("10.5")


def test_the_expansion_chooses_the_column(loaded):
    ogre = loaded(STATS + creature(**LEVEL_20, exp=1)).content.templates["creature_7"]
    assert (ogre.max_health, ogre.attack_damage) == (1000, (50, 70))


def test_a_heroic_creature_keeps_its_name_and_takes_the_other_rows_figures(loaded):
    sql = STATS + creature(**LEVEL_20, difficulty_entry_1=8)
    sql += creature(8, **LEVEL_20, name="Ogre (1)", HealthModifier=10)
    ogre = loaded(sql, creature=7, difficulty=1).content.templates["creature_7"]
    assert (ogre.name, ogre.max_health) == ("Ogre", 4330)


def test_missing_figures_are_estimated_and_reported(loaded):
    scenario = loaded(creature(minlevel=20, maxlevel=20))
    assert scenario.content.templates["creature_7"].max_health == 480
    assert "made_up_stats" in [each.code for each in scenario.findings]
