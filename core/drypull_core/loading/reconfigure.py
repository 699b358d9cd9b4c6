"""`gm set` and `gm config`: the commands that load content into a running world."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import msgspec

from drypull_core.engine.actor import Actor
from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import stage
from drypull_core.engine.world import World
from drypull_core.feed.events.world import Configured
from drypull_core.loading import build
from drypull_core.rules.basics import moments
from drypull_core.rules.staging.restat import restat
from drypull_core.schema.actors import Template
from drypull_core.support.keys import Setting


def _check_set(scenario: Scenario, key: str, settings: Sequence[Setting]) -> None:
    content = scenario.content
    spec = content.actors.get(key) or content.templates.get(key.rpartition("_")[0])
    build.with_keys(scenario, Template(ai_rows=spec.ai_rows if spec else {}), settings)


@stage("gm set", "ACTOR KEY=VALUE", check=_check_set)
def set_keys(world: World, actor: Actor, settings: Sequence[Setting]) -> None:
    """Change an actor's template keys, such as `health=50` or `resist_pct.nature=25`."""
    spec = build.with_keys(world.scenario, actor.spec, settings)
    restat(world, actor, spec, [each.path[0] for each in settings])


def _check_config(scenario: Scenario, settings: Sequence[Setting]) -> None:
    build.reconfigured(scenario, settings)


@stage("gm config", "KEY=VALUE", check=_check_config)
def config(world: World, settings: Sequence[Setting]) -> None:
    """Change the content while the world runs, such as `rules.gcd_ms=1000`."""
    before = world.content
    world.scenario = build.reconfigured(world.scenario, settings)
    world.content = after = world.scenario.content
    for place in world.places.values():
        place.adopt(after.rules)
    for each in settings:
        world.config[each.key] = each.text
        world.emit(Configured(each.key, each.text))
    moments.RECONFIGURED(world)
    for actor in list(world.actors.values()):
        old = before.actors.get(actor.key) or before.templates.get(actor.template or "")
        new = after.actors.get(actor.key) or after.templates.get(actor.template or "")
        if old is not None and new is not None and (changes := _changed_keys(old, new)):
            restat(world, actor, msgspec.structs.replace(actor.spec, **changes), changes)


def _changed_keys(old: Template, new: Template) -> dict[str, Any]:
    keys = Template.__struct_fields__
    return {key: getattr(new, key) for key in keys if getattr(old, key) != getattr(new, key)}
