"""The `quests` keys of a layer from SQL: what scripts may name, and what the quest log shows."""

from __future__ import annotations

from drypull_core.azerothcore.quests.definition import Goal, Quest
from drypull_core.azerothcore.tables.rows import Tables
from drypull_core.support import text
from drypull_core.support.keys import Table

_TEMPLATES = {"creature": "creature_template", "object": "gameobject_template"}
_ENDERS = {"creature": "creature_questender", "object": "gameobject_questender"}


def content(tables: Tables) -> Table:
    """Return `{"quests": ...}` for every quest of the tables, or nothing when there is none."""
    read = (Quest.read(tables, row.integer("id")) for row in tables.rows("quest_template"))
    quests = {quest.key: _keys(tables, quest) for quest in read if quest is not None}
    return {"quests": quests} if quests else {}


def _keys(tables: Tables, quest: Quest) -> Table:
    return {
        "name": quest.title,
        "id": quest.id,
        "level": max(quest.row.integer("questlevel"), 0),
        "objective": quest.row.text("logdescription"),
        "goals": [_goal(tables, quest, goal) for goal in quest.goals],
        "taken_back_by": [
            f"{kind}_{row.integer('id')}"
            for kind, table in _ENDERS.items()
            for row in tables.rows(table, quest=quest.id)
        ],
    }


def _goal(tables: Tables, quest: Quest, goal: Goal) -> Table:
    if goal.kind in _TEMPLATES:
        names = (row.text("name") for row in tables.rows(_TEMPLATES[goal.kind], entry=goal.id))
        name = next(names, f"{goal.kind.capitalize()} {goal.id}")
        words = quest.row.text(f"objectivetext{goal.slot}") or name
        return {"text": words, "count": goal.needed, "template": f"{goal.kind}_{goal.id}"}
    items = tables.rows("item_template", entry=goal.id) if goal.kind == "item" else ()
    words = {
        "item": items[0].text("name") if items else f"Item {goal.id}",
        "event": quest.row.text("areadescription") or "See it through",
        "players": "Players slain",
        "money": f"Copper ({text.money(goal.needed)})",
        "reputation": f"Reputation with faction {goal.id}",
    }[goal.kind]
    return {"text": words, "count": goal.needed}
