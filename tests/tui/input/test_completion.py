import pytest

from drypull_tui.input.completion import Completer
from tests.tui.stage import model_of


@pytest.fixture
def suggest(arena):
    run = arena("H.a.b", player="a")
    return Completer(model_of(run), run.runner.parser.usages()).suggest


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("exp", ("expect",)),
        ("gm ki", ("kill",)),
        ("cast chain_l", ("chain_lightning",)),
        ("CAST chain_lightning H", ("hamhock",)),
        ("as hamhock att", ("attack",)),
        ("as hamhock gm", ()),
        ("attack ", ("hamhock", "a", "b")),
        ("wait for chain", ("chain_hop",)),
        ("expect no damage tar", ("target=",)),
        ("expect 3 damage amount=5 target=h", ("target=hamhock",)),
        ("expect why reason=no_s", ("reason=no_sight",)),
        ("expect actor a hea", ("health=",)),
        ("gm set a armor_", ("armor_pct=",)),
        ("gm config rules.cha", ("rules.chain.",)),
        ("gm config rules.gc", ("rules.gcd_ms=",)),
        ("cvar x ", ("0", "1")),
        ("nonsense ", ()),
    ],
)
def test_completion(suggest, typed, options):
    assert suggest(typed).options == options


def test_the_usage_shows_once_the_command_is_known(suggest):
    assert suggest("move ").usage == "move X Y"
    assert suggest("").usage == ""
