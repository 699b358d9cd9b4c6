"""The commands that a scenario has: the rules', those that change content, and its plugins'."""

from drypull_core import wiring
from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import Verb, verbs_in
from drypull_core.loading import reconfigure

VERBS = wiring.VERBS | verbs_in(reconfigure)


def verbs_of(scenario: Scenario) -> dict[str, Verb]:
    """Return the built-in verbs, and those of the scenario's plugins."""
    added = {
        f"gm {name}": Verb(f"gm {name}", hook.forms or ("",), "stage", hook.method, None, each.name)
        for each in scenario.plugins
        for name, hook in each.hooks("gm_command").items()
    }
    return VERBS | added
