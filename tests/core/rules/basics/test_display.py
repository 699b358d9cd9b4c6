from drypull.plugin import MapSpec, add_map, set_terrain


def test_a_map_that_a_plugin_adds_is_named_from_its_key(arena):
    run = arena("a.")
    add_map(run.world, "back_room", MapSpec(rows="...."))
    assert run.play("wait 50ms").one("map_added").name == "Back Room"


def test_drawing_a_map_again_forgets_the_changes_to_its_terrain(arena):
    run = arena("a.")
    set_terrain(run.world, "arena", (1, 0, 1, 0), "wall")
    add_map(run.world, "arena", MapSpec(rows="..."))
    assert run.play("as a move 2 0", "wait 1s").view.terrain == {}
    assert run.actor("a").at == (2, 0)


def test_a_map_that_a_plugin_adds_keeps_a_name_of_its_own(yard):
    run = yard("a")
    add_map(run.world, "cave", MapSpec(rows="..", name="The Deep"))
    assert run.play("wait 50ms").one("map_added").name == "The Deep"
