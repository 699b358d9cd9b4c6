import pytest

from drypull_core.schema.source import builtin_scenarios
from tests.command import drypull

TOWN = '''\
player = "hero"
[maps.town]
rows = """
.......#...~.
.......#...~.
"""
[maps.cellar]
rows = "..#."
[actors.hero]
template = "dummy"
map = "town"
at = [0, 0]
[actors.guide]
team = "neutral"
map = "town"
at = [2, 0]
'''
HERMIT = '[actors.hermit]\nteam = "neutral"\nmap = "town"\nat = [12, 0]\n'
GATE = '[gates.door]\nmap = "town"\narea = [{}]\nto_map = "{}"\nto = [{}]\n'
QUEST = '[quests.{}]\ngiver = "guide"\nender = "guide"\nafter = {}\n'


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(more, *flags):
        (tmp_path / "town.toml").write_text(TOWN + more, encoding="utf-8")
        return drypull("check", "town.toml", *flags)

    return check


@pytest.mark.parametrize("name", builtin_scenarios())
def test_the_built_in_scenarios_are_clean(name):
    assert drypull("check", name, "--strict") == (0, "No errors, 0 warnings\n", "")


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        (HERMIT, "town.toml:20: actors.hermit.at: no player can reach 12,0 on town"),
        (HERMIT.replace("12", "2"), "town.toml:20: actors.hermit.at: stands on top of guide"),
        (GATE.format("7, 0, 7, 1", "cellar", "0, 0"), ":19: gates.door.area: no field of it"),
        (GATE.format("9, 0, 9, 1", "cellar", "0, 0"), ":19: gates.door.area: no player can reach"),
        (GATE.format("5, 0, 5, 1", "cellar", "3, 0"), ":21: gates.door.to: leads nowhere"),
        (GATE.format("5, 0, 5, 1", "town", "5, 1"), "its arrival is inside the gate door"),
        ('[menus.lost]\noptions.a = { text = "", goto = "lost" }', ":17: menus.lost: no actor's"),
        (
            'menu = "big"\n[menus.big.options]\n'
            + "".join(f'o{n}.text = "x"\n' for n in range(33)),
            ":18: menus.big: has 33 options",
        ),
        (QUEST.format("a", '["b"]') + QUEST.format("b", '["a"]'), "never be taken: a, b"),
        (QUEST.format("a", '["a"]'), ":20: quests.a.after: a cycle"),
        ('[quests.a]\ngiver = "guide"', "quests.a: has no `ender`"),
        ('[quests.a]\nender = "guide"', "quests.a: has no `giver`"),
        ('ai_rows.x.when = "link"', "actors.guide.ai_rows.x: never runs"),
        ("ai_rows.x.phases = [2]", "actors.guide.ai_rows.x.phases: never runs"),
    ],
)
def test_a_likely_mistake_gets_one_warning(check, more, warning):
    status, out, _ = check(more)
    assert (status, out.splitlines()[1:]) == (0, ["No errors, 1 warning"])
    assert warning in out
    assert check(more, "--strict").status == 1


@pytest.mark.parametrize(
    "way",
    [
        GATE.format("5, 0, 5, 1", "town", "9, 0"),
        'menu = "m"\n[menus.m.options.go]\ntext = ""\nteleport = { map = "town", at = [9, 0] }\n',
        '[actors.pilot]\nmap = "town"\nat = [9, 0]\n'
        '[flights]\npilot.links = ["guide"]\nguide = {}\n',
    ],
    ids=["gate", "menu", "flight"],
)
def test_someone_across_water_from_where_a_player_can_travel_is_reached(check, way):
    assert check(way + HERMIT).out == "No errors, 0 warnings\n"


def test_all_errors_come_at_once(check):
    status, _, err = check("helth = 1\n" + HERMIT.replace("12", "7") + '[spells.zap]\naura = "stn"')
    assert status == 2
    assert [line.split(": ")[1] for line in err.splitlines()[:-1]] == [
        "town.toml:17",
        "town.toml:21",
        "town.toml:23",
    ]
