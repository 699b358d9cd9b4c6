"""The quests under way, and who has one to give."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drypull_core.feed.events.talk import QuestUpdated
from drypull_core.feed.view import ActorView
from drypull_core.schema.actors import Template
from drypull_core.schema.quests import Goal, Quest
from drypull_core.support import speech
from drypull_tui.input import targeting
from drypull_tui.render.lines import Line, game_text, spread, wrap
from drypull_tui.render.panel import Panel, panel

_LISTED = ("taken", "complete", "failed")


class _Row(NamedTuple):
    line: Line
    goal: str | None
    """Whom a click sets off for."""
    spare: bool = False
    """Left out when rows are short."""


@panel
class QuestLog(Panel):
    """A click on a quest sets off for its next step."""

    title = "Quests"
    note = "click to go"
    order = 60
    toggle_key = "j"
    help = "Hide or show the quests"
    _rows: Sequence[_Row] = ()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        me = self.model.actor
        if me is None or not (me.quests or me.offers):
            return []
        under_way = (each for each in me.quests.values() if each.state in _LISTED)
        rows = [row for each in under_way for row in self._quest(me, each, width)]
        for giver in me.offers:
            rows += self._errand("!", "Speak with", giver, width)
        self._rows = rows if len(rows) <= height else [row for row in rows if not row.spare]
        return [row.line for row in self._rows]

    def click(self, x: int, y: int) -> None:
        if y < len(self._rows) and (goal := self._rows[y].goal):
            self.send(f"go to {goal}")

    def _quest(self, me: ActorView, status: QuestUpdated, width: int) -> Iterator[_Row]:
        content = self.model.content
        quest = content.quests.get(status.quest)
        if quest is None:
            return
        counts = list(zip(self._goals(quest), status.kills, strict=False))
        wanted = [each.template for each, done in counts if done < each.count]
        ender = quest.ender or quest.giver or self._nearest(quest.taken_back_by)
        goal = self._nearest(wanted) if wanted else ender
        level = [(f" {quest.level}", "muted")] if quest.level else []
        if status.state == "failed":
            yield _Row(spread([(quest.name, "muted")], [(" failed", "bold bad")], width), None)
            return
        yield _Row(spread([(quest.name, "bold gold")], level, width), goal)
        spec = content.actors.get(me.key, Template())
        listener = speech.Listener(me.name, me.class_id, spec.race, spec.gender)
        objective = game_text(speech.expand(quest.objective, listener), "muted")
        yield from (_Row(line, goal, True) for line in wrap(objective, width) if line)
        for each, done in counts:
            mark, ink = ("✓", "good") if done >= each.count else ("·", "")
            name = [(f"{mark} {each.text}", ink)]
            yield _Row(spread(name, [(f" {done}/{each.count}", ink)], width), goal)
        if wanted and goal is not None and (lair := self.model.view.actors[goal].map) != me.map:
            yield _Row([(f"  in {self.model.map_name(lair)}", "muted")], goal)
        if status.state == "complete" and ender is not None:
            yield from self._errand("?", "Go to", ender, width)

    def _goals(self, quest: Quest) -> Sequence[Goal]:
        templates = self.model.content.templates
        kills = [Goal(templates[key].name, count, key) for key, count in quest.kills.items()]
        return quest.goals or kills

    def _nearest(self, templates: Sequence[str]) -> str | None:
        """Return a living actor of one of these templates: the nearest, if any is on this map."""
        actors = (*targeting.nearest_first(self.model), *self.model.view.actors.values())
        return next(
            (each.key for each in actors if each.alive and each.template in templates), None
        )

    def _errand(self, mark: str, verb: str, key: str, width: int) -> list[_Row]:
        actor = self.model.view.actors.get(key)
        if actor is None:
            return []
        where = "" if actor.map == self.model.map else f", {self.model.map_name(actor.map)}"
        words = [(f"{mark} ", "bold gold"), (f"{verb} {actor.name}", ""), (where, "muted")]
        return [_Row(line, key) for line in wrap(words, width, 2)]
