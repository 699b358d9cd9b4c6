"""Content that loads, but would cost its author a restart to find out about."""

from __future__ import annotations

from collections.abc import Iterator

import networkx as nx

from drypull_core.engine.scenario import Scenario
from drypull_core.loading.reach import Reach
from drypull_core.schema import Content
from drypull_core.schema.actors import POLLED_TRIGGERS, AiRow, Template
from drypull_core.space.geometry import DIRECTIONS, in_rectangle
from drypull_core.support import limits
from drypull_core.support.errors import blaming_plugin
from drypull_core.support.keys import KeyFault, flattened

_READ_BY = {
    "health_pct": ("health",),
    "range_yards": ("range", "missing_aura"),
    "aura": ("missing_aura",),
    "first_ms": POLLED_TRIGGERS,
    "repeat_ms": POLLED_TRIGGERS,
    "cast": (*POLLED_TRIGGERS, "aggro", "link"),
}
"""The keys of an AI row that only some triggers use."""
_BLANK_ROW = AiRow()


def warnings(scenario: Scenario) -> list[KeyFault]:
    """Return every warning, the plugins' too."""
    content, reach = scenario.content, Reach(scenario.content)
    found = [*_actors(content, reach), *_gates(content, reach), *_menus(content), *_quests(content)]
    for key, template in content.templates.items():
        found += _rows(("templates", key), template)
    for key, actor in content.actors.items():
        if actor.ai_rows != content.templates.get(actor.template or "", Template()).ai_rows:
            found += _rows(("actors", key), actor)
    for plugin in scenario.plugins:
        with blaming_plugin(plugin.name):
            found += plugin.warnings(scenario.settings[plugin.name], content)
    return found


def _actors(content: Content, reach: Reach) -> Iterator[KeyFault]:
    first_on: dict[object, str] = {}
    for key, actor in content.actors.items():
        if not actor.npc:
            continue
        where = f"{actor.at[0]},{actor.at[1]} on {actor.map}"
        if reach.has_players and not reach.reaches("actor", key):
            yield KeyFault(("actors", key, "at"), f"no player can reach {where}")
        if actor.menu is not None and actor.team == "enemy" and not actor.object:
            cause = 'has a menu, but is an enemy; give it team = "neutral" to talk to it'
            yield KeyFault(("actors", key), cause)
        other = first_on.setdefault((actor.map, actor.at), key)
        if other != key:
            yield KeyFault(("actors", key, "at"), f"stands on top of {other}, at {where}")


def _gates(content: Content, reach: Reach) -> Iterator[KeyFault]:
    for key, gate in content.gates.items():
        if not reach.gate_floors(gate):
            yield KeyFault(("gates", key, "area"), "no field of it can be walked on")
        elif reach.has_players and not reach.reaches("gate", key):
            yield KeyFault(("gates", key, "area"), "no player can reach it")
        if not any(reach.grids[gate.to_map].can_step(gate.to, way) for way in DIRECTIONS):
            yield KeyFault(("gates", key, "to"), "leads nowhere: its arrival is walled in")
        for name, other in content.gates.items():
            if other.map == gate.to_map and in_rectangle(gate.to, other.area):
                yield KeyFault(("gates", key, "to"), f"its arrival is inside the gate {name}")


def _menus(content: Content) -> Iterator[KeyFault]:
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_node("")
    speakers = (*content.templates.values(), *content.actors.values())
    graph.add_edges_from(("", each.menu) for each in speakers if each.menu)
    settings = flattened(content.plugins).values()
    graph.add_edges_from(("", each) for each in settings if isinstance(each, str))
    for key, menu in content.menus.items():
        graph.add_edges_from((key, each.goto) for each in menu.options.values() if each.goto)
    opened = nx.descendants(graph, "")
    for key, menu in content.menus.items():
        if key not in opened:
            yield KeyFault(("menus", key), "no actor's `menu`, and no `goto` from one, leads to it")
        if len(menu.options) > limits.MENU_OPTIONS:
            cause = f"has {len(menu.options)} options, and a menu shows {limits.MENU_OPTIONS}"
            yield KeyFault(("menus", key), cause)


def _quests(content: Content) -> Iterator[KeyFault]:
    graph: nx.DiGraph[str] = nx.DiGraph()
    # A quest from SQL has its givers there, and the checks of SQL look at those.
    from_sql = content.azerothcore.rows.get("quest_template", {}) if content.azerothcore else {}
    for key, quest in content.quests.items():
        if key.removeprefix("quest_") in from_sql:
            continue
        graph.add_edges_from((key, before) for before in quest.after)
        if quest.giver is None:
            yield KeyFault(("quests", key), "has no `giver`, so nobody can take it")
        if quest.ender is None:
            yield KeyFault(("quests", key), "has no `ender`, so nobody can hand it in")
    for knot in sorted(sorted(each) for each in nx.strongly_connected_components(graph)):
        if len(knot) > 1 or graph.has_edge(knot[0], knot[0]):
            cause = f"a cycle, so these can never be taken: {', '.join(knot)}"
            yield KeyFault(("quests", knot[0], "after"), cause)


def _rows(path: tuple[str, ...], spec: Template) -> Iterator[KeyFault]:
    rows = spec.ai_rows
    linked = {row.then for row in rows.values()}
    entered = {0, *(row.phase for row in rows.values())}
    for key, row in rows.items():
        if row.when == "link" and key not in linked:
            yield KeyFault((*path, "ai_rows", key), "never runs: no row's `then` names it")
        elif row.phases and entered.isdisjoint(row.phases) and spec.ai == "creature":
            yield KeyFault((*path, "ai_rows", key, "phases"), "never runs: no row enters these")
        for name, triggers in _READ_BY.items():
            if row.when not in triggers and getattr(row, name) != getattr(_BLANK_ROW, name):
                cause = f'has no effect with when = "{row.when}", only with {", ".join(triggers)}'
                yield KeyFault((*path, "ai_rows", key, name), cause)
