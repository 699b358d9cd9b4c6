import pytest

from drypull_core.schema.source import Source, builtin_scenarios
from drypull_replays.sweep.plan import Method, make_plan
from drypull_replays.sweep.result import Task
from drypull_replays.sweep.trial import Trial
from tests.command import drypull
from tests.replays.sweep.rigs import PUSH_THROUGH_WALL, duel, plan_of, swept

EXPLORE = Method(explore=True, staging=True, limit_ms=20_000)


def test_a_push_through_a_wall_from_one_direction_is_found_and_shrunk(tmp_path):
    args = duel(tmp_path, PUSH_THROUGH_WALL, shove='effect = "shove"\nneeds_sight = false')
    (fault,) = swept(*args, "--explore", "--seeds", 100, status=1)["faults"]
    assert fault["title"] == "someone went through a wall"
    (example,) = [each for each in fault["examples"] if each["script"]]
    assert len(example["play"]) <= 5
    assert "cast shove" in example["play"][-1]

    run = ["run", "--script", example["script"], *args[1:]]
    assert drypull(*run).status == drypull("verify", example["replay"], *args[1:]).status == 1
    mended = PUSH_THROUGH_WALL.replace("way == (-1, 0)", "False")
    duel(tmp_path, mended, shove='effect = "shove"\nneeds_sight = false')
    assert drypull(*run).status == 0


HOP = "world.emit(combat.ChainHop('ogre', 'shove', {}, 'ogre', 'hero', 1))"
BAR = "display.show_progress(world, hero, 'Wait', 500)"
KNEEL = "values.change(world, hero, 'pose', 'kneel')"
CLEAR = "world.after(500, display.clear_progress, world, hero)"


@pytest.mark.parametrize(
    ("statements", "title"),
    [
        ("hero.place.shift(hero, (0, 0))", "someone is inside a wall"),
        ("world.emit(movement.Moved('hero', (7, 3)))", "a step is not one field long"),
        (
            "values.add_money(world, hero, -1); values.add_money(world, hero, 1)",
            "money is negative",
        ),
        ("hero.copper = -1", "money is negative"),
        (f"{HOP.format(0)}; {HOP.format(1)}", "a chain hit someone twice"),
        (f"{HOP.format(0)}; {HOP.format(0)}", None),
        (BAR, "a bar is left behind"),
        (f"{BAR}; {KNEEL}; {CLEAR}", "a pose is left behind"),
        (f"{BAR}; {CLEAR}", None),
        (KNEEL, None),
        ("values.change(world, hero, 'health', 101)", "health is out of range"),
        ("values.change(world, hero, 'mana', -1)", "mana is out of range"),
        ("hero.health -= 1", "the View differs from the world in health"),
        ("world.outcome = 'won'", "the View differs from the world in outcome"),
        (
            "world.emit(combat.AuraRemoved('hero', 'stun'))",
            "the View cannot take the event aura_removed",
        ),
    ],
)
def test_each_invariant_catches_its_fault_and_nothing_like_it(tmp_path, statements, title):
    plugin = f"""
    @gm_command("oops")
    def oops(self):
        world, hero = self.world, self.world.actors["hero"]
        {statements}
    """
    plan = plan_of(duel(tmp_path, plugin), EXPLORE)
    faults = Trial(plan, Task(0, 0), ["control ogre", "gm oops", "wait 1s"]).run().faults
    assert [each.title for each in faults] == ([title] if title else [])


def test_a_crash_behind_a_plugins_own_command_is_found_and_shrunk(tmp_path):
    plugin = """
    @gm_command("bless", "ACTOR little|much")
    def bless(self, actor, how):
        assert how == "little" or not actor.stunned
    """
    (fault,) = swept(*duel(tmp_path, plugin), "--explore", "--seeds", 60, status=1)["faults"]
    (example,) = [each for each in fault["examples"] if each["script"]]
    stun, bless = (line.split() for line in example["play"])
    assert (stun[:2], stun[3], bless) == (["gm", "aura"], "stun", ["gm", "bless", stun[2], "much"])


def test_random_play_goes_before_the_scripts_closing_expectations_and_does_not_stage(tmp_path):
    script = tmp_path / "peace.play"
    script.write_text("control ogre\nexpect no damage target=ogre\n", encoding="utf-8")
    args = [*duel(tmp_path), "--script", script, "--explore", "--seeds", 30]
    (fault,) = swept(*args, status=1)["faults"]
    (example,) = [each for each in fault["examples"] if each["script"]]
    assert example["play"][0] == "attack ogre"
    assert len(example["play"]) <= 2
    script.write_text("control ogre\nexpect no died actor=hero\n", encoding="utf-8")
    assert swept(*args)["faults"] == []
    assert len(swept(*args, "--staging", status=1)["faults"]) == 1


def test_one_explored_seed_is_saved_as_a_script_that_plays_the_same(tmp_path):
    out = tmp_path / "out"
    swept(*duel(tmp_path), "--explore", "--seeds", 1, "--seed", 4, "--out", out)
    ran = drypull("run", "--script", out / "4.play", "--json").out
    assert ran == drypull("dump", out / "4.replay", "--json").out
    assert '"cast_started"' in ran


@pytest.mark.parametrize("name", builtin_scenarios())
def test_random_play_breaks_no_built_in_scenario(name):
    plan = make_plan(Source(name), EXPLORE)
    results = [Trial(plan, Task(seed, 0)).run() for seed in range(2 if name == "raid" else 6)]
    assert [(each.task.seed, each.faults) for each in results if each.faults] == []
    assert min(each.explored for each in results) > 10
