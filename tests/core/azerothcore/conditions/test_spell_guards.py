"""Conditions on a cast (source 17), and on whom an effect reaches (source 13)."""

from tests.smart_arena import MARK, OGRE, ZAP, after, insert

BURST = """INSERT INTO spellradius_dbc (ID, Radius, RadiusMax) VALUES (12, 100, 100);
INSERT INTO spell_dbc (ID, Name_Lang_enUS, CastingTimeIndex, RangeIndex, SchoolMask,
  Effect_1, EffectBasePoints_1, EffectDieSides_1, ImplicitTargetA_1, ImplicitTargetB_1,
  EffectRadiusIndex_1, Effect_2, EffectBasePoints_2, EffectDieSides_2, ImplicitTargetA_2,
  ImplicitTargetB_2, EffectRadiusIndex_2)
VALUES (9, 'Burst', 1, 6, 4, 2, 9, 1, 22, 15, 12, 2, 99, 1, 22, 7, 12);
"""


def marked(source, spell, **more):
    cells = {"sourcetypeorreferenceid": source, "sourceentry": spell, **more}
    return insert("conditions", cells | {"conditiontypeorreference": 1, "conditionvalue1": MARK})


def test_a_cast_waits_for_the_condition_on_its_target(smart):
    run = smart(after(0, "set_active 0"), sql=marked(17, ZAP, conditiontarget=1))
    run.play("gm spawn creature_1 40 50", f'gm set hero spells=["spell_{ZAP}"]')
    run.play(f"cast spell_{ZAP} {OGRE}")
    assert (run.one("cast_failed").reason, run.all("cast_went")) == ("forbidden", [])
    run.play(f"gm aura {OGRE} spell_{MARK}", f"cast spell_{ZAP} {OGRE}")
    assert run.one("cast_went").hits == (OGRE,)


def test_a_condition_covers_only_the_effects_in_its_mask(smart):
    run = smart(after(0, "cast 9"), sql=BURST + marked(13, 9, sourcegroup=2))
    run.play(f"gm aura ally spell_{MARK}", "gm spawn creature_1 40 70", "wait 100ms")
    assert [100_000 - run.actor(key).health for key in ("hero", "ally")] == [10, 110]
