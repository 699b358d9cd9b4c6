from tests.arena import builtin


def test_a_selection_lasts_until_the_next_and_starts_no_attack():
    builtin("casts").play(
        "expect actor caster has_selected=false",
        "target brawler",
        "wait 3s",
        "expect actor caster selected=brawler target=null in_combat=false",
        "target none",
        "expect actor caster selected=null has_selected=true",
        "expect 2 selected actor=caster",
    )
