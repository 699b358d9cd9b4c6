"""A quest, as its rows in `quest_template` and `quest_template_addon` define it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from drypull_core.azerothcore.tables.codes import QuestFlag, QuestSpecialFlag
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row, Tables
from drypull_core.engine.world import World
from drypull_core.support.files import Origin

_NO_ROW = Row((), {}, Origin())

GoalKind = Literal["creature", "object", "item", "event", "players", "money", "reputation"]


class Goal(NamedTuple):
    """Something to do, or to have, before a quest is complete."""

    kind: GoalKind
    id: int
    needed: int
    slot: int = 0
    """For a creature or an object: which of the four `RequiredNpcOrGo` columns, from 1."""


def quest_key(quest_id: int) -> str:
    """Return a quest's key in the content."""
    return f"quest_{quest_id}"


@dataclass(frozen=True)
class Quest:
    """One quest."""

    row: Row
    addon: Row

    @classmethod
    def read(cls, tables: Tables, quest_id: int) -> Quest | None:
        """Return the quest with this id, if the tables have it."""
        rows = tables.rows("quest_template", id=quest_id)
        if not rows:
            return None
        return cls(rows[0], next(iter(tables.rows("quest_template_addon", id=quest_id)), _NO_ROW))

    @cached_property
    def id(self) -> int:
        return self.row.integer("id")

    @property
    def key(self) -> str:
        return quest_key(self.id)

    @property
    def title(self) -> str:
        return self.row.text("logtitle") or f"Quest {self.id}"

    @property
    def exclusive_group(self) -> int:
        return self.addon.integer("exclusivegroup")

    @property
    def time_allowed_ms(self) -> int:
        return self.row.integer("timeallowed") * 1000

    @property
    def is_periodic(self) -> bool:
        """Whether it is done once a day, a week or a month. No run is long enough to reset it."""
        special = QuestSpecialFlag.DUNGEON_FINDER | QuestSpecialFlag.MONTHLY
        return self._flag(QuestFlag.DAILY_OR_WEEKLY) or self._special(special)

    @property
    def is_repeatable(self) -> bool:
        special = QuestSpecialFlag.REPEATABLE | QuestSpecialFlag.MONTHLY
        return self._flag(QuestFlag.DAILY_OR_WEEKLY) or self._special(special)

    @property
    def is_tracking(self) -> bool:
        """Whether it is rewarded as soon as it is complete."""
        return self._flag(QuestFlag.TRACKING)

    @property
    def accepts_itself(self) -> bool:
        """Whether reading it takes it."""
        return self._flag(QuestFlag.AUTO_ACCEPT) or self._special(QuestSpecialFlag.ACCEPTS_ITSELF)

    @property
    def is_auto_complete(self) -> bool:
        return self._flag(QuestFlag.AUTO_COMPLETE)

    @property
    def skips_the_log(self) -> bool:
        """Whether it is handed in without being accepted first."""
        return self.is_auto_complete or not self.row.integer("questtype", 2)

    @property
    def fails_in_any_state(self) -> bool:
        return self._special(QuestSpecialFlag.FAILS_IN_ANY_STATE)

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        """Its goals, in the order of `quest_updated`'s counts."""
        return tuple(goal for goal in self._goals() if goal.needed > 0)

    def items(self, id_column: str, count_column: str, slots: int) -> list[tuple[int, int]]:
        """Return the id and count of each item in a numbered pair of columns."""
        pairs = (
            (self.row.integer(f"{id_column}{n}"), self.row.integer(f"{count_column}{n}"))
            for n in range(1, slots + 1)
        )
        return [(item, count) for item, count in pairs if item and count]

    def _goals(self) -> Iterator[Goal]:
        row = self.row
        for slot in range(1, 5):
            entry = row.integer(f"requirednpcorgo{slot}")
            if entry:
                needed = row.integer(f"requirednpcorgocount{slot}")
                yield Goal("creature" if entry > 0 else "object", abs(entry), needed, slot)
        for item, count in self.items("requireditemid", "requireditemcount", 6):
            yield Goal("item", item, count)
        yield Goal("event", 0, int(self._special(QuestSpecialFlag.EVENT)))
        yield Goal("players", 0, row.integer("requiredplayerkills"))
        yield Goal("money", 0, -row.integer("rewardmoney"))
        if faction := row.integer("requiredfactionid1"):
            yield Goal("reputation", faction, row.integer("requiredfactionvalue1"))

    def _flag(self, bits: int) -> bool:
        return bool(self.row.integer("flags") & bits)

    def _special(self, bits: int) -> bool:
        return bool(self.addon.integer("specialflags") & bits)


class _Read:
    """The quests that a world has read so far, and the tables that they came from."""

    def __init__(self) -> None:
        self.tables: Tables | None = None
        self.quests: dict[int, Quest | None] = {}


def quest_of(world: World, quest_id: int) -> Quest | None:
    """Return one of a running world's quests."""
    read, tables = world.state[_Read], tables_of(world)
    if read.tables is not tables:
        read.tables, read.quests = tables, {}
    if quest_id not in read.quests:
        read.quests[quest_id] = Quest.read(tables, quest_id)
    return read.quests[quest_id]


def quest_by_key(world: World, key: str) -> Quest | None:
    """Return the quest behind a key of the content, if it came from SQL."""
    quest = quest_of(world, world.content.quests[key].id)
    return quest if quest is not None and quest.key == key else None


def title_of(world: World, quest_id: int) -> str:
    """Return a quest's title in quotes, for a sentence."""
    quest = quest_of(world, quest_id)
    return f'"{quest.title}"' if quest else f"quest {quest_id}"
