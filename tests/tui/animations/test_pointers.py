from drypull_tui.render.map_renderer import centre_showing_both
from tests.tui.panels.script.test_panel import fight
from tests.tui.stage import picture


def test_a_creature_out_of_view_is_pointed_to_from_the_edge():
    # The stage puts the hero 12 fields west of the creature.
    assert picture(fight(), 9, 3)[1].endswith("Gr→")
    assert "→" not in "".join(picture(fight(), 30, 3))


def test_the_camera_moves_only_as_far_as_the_target_needs_and_never_loses_the_player():
    size = (21, 7)
    assert centre_showing_both((50, 50), (55, 51), size) == (50, 50)
    assert centre_showing_both((50, 50), (62, 47), size) == (53, 49)
    assert centre_showing_both((50, 50), (90, 10), size) == (59, 48)
