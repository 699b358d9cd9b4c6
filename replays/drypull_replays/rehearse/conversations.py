"""The scenes in which a player talks: each gossip option, and each quest taken and handed in."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence

from drypull_core.azerothcore.conditions.kinds import KINDS
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support import text
from drypull_replays.rehearse.cast import Cast
from drypull_replays.rehearse.steps import Scene, Step, settle

MAX_OPTIONS = 500

_AURA, _ITEM, _QUEST_STATE = 1, 2, 47
_QUEST_STATES = {8: "rewarded", 9: "taken", 28: "complete"}
_STATE_BITS = {8: "taken", 2: "complete", 64: "rewarded"}
_OBJECT_MENUS = {2: "data3", 10: "data19"}
_PLAIN_FLAG = re.compile(r"[a-z_]+\{1\}(=\{2\})?")
_OPENING = Step("wait", 500)


def scenes(cast: Cast) -> Iterator[Scene]:
    """Yield a scene for the greeting, for each option, and for each quest."""
    template = cast.template
    if template is None:
        return
    if cast.is_object or template.integer("npcflag") or any(map(_gives_npc_flags, cast.script)):
        title = "A player uses it" if cast.is_object else "A player talks to it"
        ready = [
            step
            for row in cast.script
            if row.event.name == "gossip_hello"
            for step in meeting_conditions_of(cast, row)
        ]
        yield Scene(title, (_OPENING, Step("use"), settle()), opening=1)
        if ready:
            steps = (_OPENING, *dict.fromkeys(ready), Step("use"), settle())
            yield Scene(title + in_words(ready), steps, opening=1)
        yield from _options(cast, template)
        yield from _quests(cast)


def meeting_conditions_of(cast: Cast, row: ScriptRow) -> list[Step]:
    """Return the steps that make a row's conditions hold, as far as staging can."""
    where = {"sourcegroup": row.id + 1, "sourceentry": row.owner, "sourceid": row.source}
    return _meeting(
        cast.tables.rows("conditions", sourcetypeorreferenceid=ConditionSource.SMART_EVENT, **where)
    )


def in_words(steps: Sequence[Step]) -> str:
    """Return what some staging adds to a scene's title."""
    words = dict.fromkeys(step.cue for step in steps if step.cue)
    return f" ({', '.join(words)})" if words else ""


def _options(cast: Cast, template: Row) -> Iterator[Scene]:
    """Walk the menus breadth first, so that each option is reached by the shortest way."""
    column = _OBJECT_MENUS.get(template.integer("type"), "") if cast.is_object else "gossip_menu_id"
    tops = [template.integer(column), *_menus_sent(cast, None)]
    waiting: deque[tuple[int, list[Step], list[Step]]]
    waiting = deque((menu_id, [], []) for menu_id in dict.fromkeys(filter(None, tops)))
    seen, count = set(tops), 0
    while waiting:
        menu_id, ready_above, way = waiting.popleft()
        for option in cast.tables.rows("gossip_menu_option", menuid=menu_id):
            if (count := count + 1) > MAX_OPTIONS:
                return
            number, label = option.integer("optionid"), text.plain(option.text("optiontext"))
            where = {"sourcegroup": menu_id, "sourceentry": number}
            ready = _meeting(
                cast.tables.rows(
                    "conditions", sourcetypeorreferenceid=ConditionSource.MENU_OPTION, **where
                )
            )
            for row in _rows_for(cast, menu_id, number):
                ready += meeting_conditions_of(cast, row)
            ready = list(dict.fromkeys([*ready_above, *ready]))
            opening = (_OPENING, *ready, Step("use"), *way)
            chosen = Step("choose", number)
            title = f'Option {number} of menu {menu_id}, "{label[:60]}"{in_words(ready)}'
            yield Scene(title, (*opening, chosen, settle()), opening=len(opening))
            for following in (option.integer("actionmenuid"), *_menus_sent(cast, option)):
                if following and following not in seen:
                    seen.add(following)
                    waiting.append((following, ready, [*way, chosen]))


def _quests(cast: Cast) -> Iterator[Scene]:
    stem, quests = "gameobject" if cast.is_object else "creature", cast.scenario.content.quests
    given, ended = (
        [row.integer("quest") for row in cast.tables.rows(f"{stem}_{table}", id=cast.entry.id)]
        for table in ("queststarter", "questender")
    )
    for quest_id in dict.fromkeys([*given, *ended]):
        if (quest := quests.get(f"quest_{quest_id}")) is None:
            continue
        if quest_id in given:
            steps = (_OPENING, *_before(cast, quest_id), Step("accept", quest_id), settle())
            yield Scene(f'The quest "{quest.name}" is taken', steps, opening=len(steps) - 2)
        if quest_id in ended:
            done = Step("quest", quest_id, "complete")
            steps = (_OPENING, done, Step("hand_in", quest_id), settle())
            yield Scene(f'The quest "{quest.name}" is handed in', steps, opening=2)


def _before(cast: Cast, quest_id: int) -> list[Step]:
    """Return the steps that make a quest available."""
    tables = cast.tables
    steps = _meeting(
        tables.rows(
            "conditions", sourcetypeorreferenceid=ConditionSource.QUEST, sourceentry=quest_id
        )
    )
    addon = tables.first("quest_template_addon", id=quest_id)
    if addon is not None and (previous := addon.integer("prevquestid")):
        steps.append(Step("quest", abs(previous), "rewarded" if previous > 0 else "taken"))
    for earlier in tables.rows("quest_template_addon", nextquestid=quest_id):
        steps.append(Step("quest", earlier.integer("id"), "rewarded"))
    return steps


def _meeting(conditions: Sequence[Row]) -> list[Step]:
    """Only one group of conditions has to hold, so the first is staged."""
    steps = []
    for row in conditions:
        kind, first = row.integer("conditiontypeorreference"), row.integer("conditionvalue1")
        is_first_group = row.get("elsegroup") == conditions[0].get("elsegroup")
        if row.integer("negativecondition") or not is_first_group:
            continue
        state = _QUEST_STATES.get(kind)
        if kind == _QUEST_STATE:
            mask = row.integer("conditionvalue2")
            state = next((word for bit, word in _STATE_BITS.items() if mask & bit), None)
        if state is not None:
            steps.append(Step("quest", first, state, f"quest {first} is {state}"))
        elif kind == _ITEM:
            count = str(row.integer("conditionvalue2") or 1)
            steps.append(Step("item", first, count, f"with item {first}"))
        elif kind == _AURA and row.integer("conditiontarget"):
            steps.append(Step("aura", first, cue=f"it has aura {first}"))
        elif kind == _AURA:
            steps.append(Step("foe_aura", first, cue=f"the player has aura {first}"))
        elif kind in KINDS and _PLAIN_FLAG.fullmatch(KINDS[kind].flag):
            flag = KINDS[kind].flag.format(0, first, row.integer("conditionvalue2"))
            steps.append(Step("flag", word=flag, cue=f"with the flag {flag}"))
    return steps


def _rows_for(cast: Cast, menu_id: int, option: int) -> list[ScriptRow]:
    chosen = (row for row in cast.script if row.event.name == "gossip_select")
    return [row for row in chosen if row.event.values[:2] == (menu_id, option)]


def _menus_sent(cast: Cast, option: Row | None) -> Iterator[int]:
    """Yield the menus that the script sends when an option is chosen, or else at any other time."""
    rows = [row for row in cast.script if row.event.name != "gossip_select"]
    if option is not None:
        rows = _rows_for(cast, option.integer("menuid"), option.integer("optionid"))
        by_id = {row.id: row for row in cast.script}
        for row in rows:
            if row.link and (linked := by_id.get(row.link)) and linked not in rows:
                rows.append(linked)
    for row in rows:
        if row.action.name in ("send_menu", "set_menu"):
            yield row.action.get("menu")


def _gives_npc_flags(row: ScriptRow) -> bool:
    return row.action.name in ("set_npc_flags", "add_npc_flags")
