"""A client can send any choice that it likes. The server holds it against the menu that it sent."""

import pytest

from tests.sessions.rig import hosted

PURSE = 100_000
IRONFORGE, UNDERCITY, ORGRIMMAR = 2, 5, 6


@pytest.mark.parametrize(
    ("before", "code", "reason"),
    [
        ([], IRONFORGE, "no_menu"),
        (["say .waygate"], IRONFORGE, "not_offered"),
        (["say .waygate", "choose Eastern"], 999, "not_offered"),
        (["say .waygate", "choose Eastern"], UNDERCITY, "not_attuned"),
        (["say .waygate", "choose Kalimdor"], ORGRIMMAR, "wrong_faction"),
        (["say .waygate", "choose Eastern", "gm unattune hero 2"], IRONFORGE, "not_attuned"),
        (["say .waygate", "choose Eastern", "wait 15s"], IRONFORGE, "no_menu"),
        (["say .waygate", "choose Eastern"], IRONFORGE, None),
    ],
)
async def test_only_a_choice_that_was_offered_and_still_holds_travels(before, code, reason):
    async with hosted("waygate") as rig:
        await rig.host.control(None)
        player = await rig.raw(actor="hero")
        await rig.host.play(*before)
        await player.send(type="line", id=1, text=f"choose {code}")
        await player.take("reply")
        await rig.host.play("wait 4s")
        hero = rig.host.view.actors["hero"]
        assert [each.reason for each in rig.host.all("refused")] == ([reason] if reason else [])
        # Southshore to Ironforge is 4,087 yards.
        assert (hero.map, hero.copper) == (("dest_16", PURSE) if reason else ("dest_2", PURSE - 81))
