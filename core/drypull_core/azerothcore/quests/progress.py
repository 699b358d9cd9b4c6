"""A quest's way from accepted to rewarded or failed."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.azerothcore.quests import characters, journal
from drypull_core.azerothcore.quests.definition import Goal, GoalKind, Quest, quest_by_key, quest_of
from drypull_core.azerothcore.quests.journal import Journal
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Changed
from drypull_core.feed.events.talk import Money
from drypull_core.rules.basics import values
from drypull_core.rules.dialogue import quest_log
from drypull_core.rules.dialogue.conditions import STAGES
from drypull_core.rules.spells import casting
from drypull_core.schema.conditions import QuestState

MAX_QUESTS_IN_THE_LOG = 25
_POSSESSIONS = ("item", "money", "reputation")
"""The goals whose count is whatever the player has now."""


def log_is_full(world: World, player: Actor) -> bool:
    """Tell whether a player has no room for another quest."""
    return len(journal.quests_in(world, player, *journal.IN_THE_LOG)) >= MAX_QUESTS_IN_THE_LOG


def take(world: World, player: Actor, quest: Quest) -> None:
    """Put a quest in a player's log, whatever it needs. One with no goals is complete at once."""
    if log_is_full(world, player):
        world.why("quest", quest.title, "quest_log_full", "", player)
        return
    _begin(world, player, quest, accepted=True)
    _advance(world, player, quest, journal.counts(player, quest))


def credit_creature(world: World, player: Actor, entry: int) -> None:
    """Count a kill of a creature for one player's quests."""
    _credit(world, player, "creature", entry)


def credit_object(world: World, player: Actor, entry: int) -> None:
    """Count a use of an object for one player's quests."""
    _credit(world, player, "object", entry)


def event_happens(world: World, player: Actor, quest_id: int) -> None:
    """Reach the goal of a quest that waits for an event, such as the end of an escort."""
    quest = _under_way(world, player, quest_id)
    if quest is not None:
        pairs = zip(quest.goals, journal.counts(player, quest), strict=True)
        _advance(world, player, quest, [1 if goal.kind == "event" else n for goal, n in pairs])


def group_event_happens(world: World, player: Actor, quest_id: int, source: Actor) -> None:
    """Like `event_happens`, for all of a player's group who are near its source."""
    for member in characters.sharing_with(world, player, source):
        event_happens(world, member, quest_id)


def fail(world: World, player: Actor, quest_id: int) -> None:
    """Fail a quest that is under way. It stays in the log until it is abandoned."""
    quest = quest_of(world, quest_id)
    if quest is not None and (quest.fails_in_any_state or _under_way(world, player, quest_id)):
        _stop_clock(player, quest)
        quest_log.update(world, player, quest.key, "failed", tuple(journal.counts(player, quest)))


def first_unreached(player: Actor, quest: Quest) -> tuple[int, int] | None:
    """Return the index and the count of the first goal that keeps a quest from being handed in."""
    state = quest_log.quest_state(player, quest.key)
    so_far = _with_possessions(player, quest, journal.counts(player, quest))
    for index, goal in enumerate(quest.goals):
        counts = goal.kind in _POSSESSIONS or (state != "complete" and not quest.skips_the_log)
        if counts and so_far[index] < goal.needed:
            return index, so_far[index]
    return None


def reward(world: World, player: Actor, quest: Quest, ender: Actor) -> None:
    """Take what a quest asks for, and give what it promises: of a choice of items, the first."""
    asked = [
        *quest.items("requireditemid", "requireditemcount", 6),
        *quest.items("itemdrop", "itemdropquantity", 4),
    ]
    given = [
        *quest.items("rewardchoiceitemid", "rewardchoiceitemquantity", 6)[:1],
        *quest.items("rewarditem", "rewardamount", 4),
    ]
    characters.change_items(world, player, [*((item, -count) for item, count in asked), *given])
    values.add_money(world, player, max(reward_copper(world, player, quest), -player.copper))
    _stop_clock(player, quest)
    quest_log.update(world, player, quest.key, "rewarded")
    spell_id = quest.row.integer("rewardspell") or quest.row.integer("rewarddisplayspell")
    cast_on(world, player, spell_id, player if ender.spec.object else ender)


def reward_copper(world: World, player: Actor, quest: Quest) -> int:
    """Return the money that a quest gives this player, or takes when it is negative."""
    written = quest.row.integer("rewardmoney")
    difficulty = quest.row.integer("rewardmoneydifficulty")
    by_level = tables_of(world).first("quest_money_reward", level=player.spec.level)
    if written < 0 or not difficulty or by_level is None:
        return written
    return by_level.integer(f"money{difficulty}") or written


def cast_on(world: World, player: Actor, spell_id: int, caster: Actor) -> None:
    """Cast a quest's spell on a player. One that can only touch its caster is the player's own."""
    key = f"spell_{spell_id}"
    if (spell := world.content.spells.get(key)) is not None:
        caster = player if spell.target == "self" else caster
        casting.attempt(world, caster, key, player, triggered=True, quiet=False)


def stage(world: World, player: Actor, key: str, state: QuestState) -> bool | None:
    """Put a quest from SQL in a state, for `gm quest` and `abandon`."""
    quest = quest_by_key(world, key)
    if quest is None:
        return None
    if state == "taken":
        _begin(world, player, quest, accepted=False)
        return True
    _stop_clock(player, quest)
    counts: Sequence[int] = ()
    if state == "complete":
        counts = [goal.needed for goal in quest.goals]
        wanted = (goal for goal in quest.goals if goal.kind == "item")
        lacking = ((goal.id, max(goal.needed - player.items.count(goal.id), 0)) for goal in wanted)
        characters.change_items(world, player, lacking)
    elif state == "failed":
        counts = journal.counts(player, quest)
    elif state == "none" and quest_log.quest_state(player, key) in journal.IN_THE_LOG:
        item, count = _start_item(quest)
        characters.change_items(world, player, [(item, -count)])
    quest_log.update(world, player, key, state, tuple(counts))
    return True


def on_possessions_changed(world: World, event: Changed | Money) -> None:
    """Count again the goals that are things to have. A complete quest may become incomplete."""
    player = world.actors.get(event.actor)
    if player is None or (isinstance(event, Changed) and event.key not in ("items", "flags")):
        return
    for quest in journal.quests_in(world, player, "taken", "complete"):
        if any(goal.kind in _POSSESSIONS for goal in quest.goals):
            _advance(world, player, quest, journal.counts(player, quest))


def _under_way(world: World, player: Actor, quest_id: int) -> Quest | None:
    quest, state = quest_of(world, quest_id), journal.status(world, player, quest_id)
    if quest is not None and state != "taken":
        world.why("quest", quest.title, "quest_state", f"for {player.name} it is {STAGES[state]}")
        return None
    return quest


def _begin(world: World, player: Actor, quest: Quest, accepted: bool) -> None:
    if journal.ever_rewarded(player, quest.id):
        player.state[Journal].once_rewarded.add(quest.id)
    characters.change_items(world, player, [_start_item(quest)])
    _stop_clock(player, quest)
    if quest.time_allowed_ms:
        timer = world.after(quest.time_allowed_ms, _run_out, world, player, quest.id)
        player.state[Journal].deadlines[quest.id] = timer
    counts = _with_possessions(player, quest, [0] * len(quest.goals))
    quest_log.update(world, player, quest.key, "taken", counts, accepted)


def _start_item(quest: Quest) -> tuple[int, int]:
    item = quest.row.integer("startitem")
    return item, max(quest.addon.integer("provideditemcount"), 1) if item else 0


def _run_out(world: World, player: Actor, quest_id: int) -> None:
    if world.actors.get(player.key) is player:
        fail(world, player, quest_id)


def _stop_clock(player: Actor, quest: Quest) -> None:
    if timer := player.state[Journal].deadlines.pop(quest.id, None):
        timer.cancel()


def _credit(world: World, player: Actor, kind: GoalKind, entry: int) -> None:
    for quest in journal.quests_in(world, player, "taken"):
        targets = [(goal.kind, goal.id) for goal in quest.goals]
        if (kind, entry) in targets:
            counts = journal.counts(player, quest)
            counts[targets.index((kind, entry))] += 1
            _advance(world, player, quest, counts)


def _advance(world: World, player: Actor, quest: Quest, raw_counts: Sequence[int]) -> None:
    """Set a quest's counts, which decide whether it is complete."""
    counts = _with_possessions(player, quest, raw_counts)
    state: QuestState = "taken"
    if counts == tuple(goal.needed for goal in quest.goals):
        state = "complete"
    entry = player.state[quest_log.QuestLog].quests[quest.key]
    if (state, counts) != (entry.state, entry.kills):
        quest_log.update(world, player, quest.key, state, counts)
    if state == "complete" and quest.is_tracking:
        reward(world, player, quest, player)


def _with_possessions(player: Actor, quest: Quest, counts: Sequence[int]) -> tuple[int, ...]:
    pairs = zip(quest.goals, counts, strict=True)
    return tuple(max(min(_count(player, goal, count), goal.needed), 0) for goal, count in pairs)


def _count(player: Actor, goal: Goal, so_far: int) -> int:
    if goal.kind == "item":
        return player.items.count(goal.id)
    if goal.kind == "money":
        return player.copper
    if goal.kind == "reputation":
        return characters.staged(player, f"reputation_{goal.id}")
    return so_far
