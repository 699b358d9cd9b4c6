"""A speaker's quests: their lines in a menu, and the pages that offer and reward them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from drypull_core.azerothcore.conditions import judging
from drypull_core.azerothcore.quests import availability, journal, progress
from drypull_core.azerothcore.quests.definition import Quest, quest_of
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.talk import speakers
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.dialogue import menus, quests
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.support import speech


def why_not_offered(world: World, player: Actor, quest: Quest) -> Unmet | None:
    """Return why a player cannot take a quest now."""
    return availability.obstacle(world, player, quest) or judging.unmet(
        world, ConditionSource.QUEST, 0, quest.id, 0, (player,)
    )


def related(world: World, source: Actor, role: str) -> list[Quest]:
    """Return the quests of which a speaker is the `starter`, or the `ender`."""
    table = f"{'gameobject' if source.spec.object else 'creature'}_quest{role}"
    rows = tables_of(world).rows(table, id=source.spec.entry)
    found = (quest_of(world, row.integer("quest")) for row in rows)
    return [quest for quest in found if quest is not None]


def listed(world: World, player: Actor, source: Actor) -> list[Quest]:
    """Return those to hand in, then those on offer, and say why the others are not."""
    ended, started = related(world, source, "ender"), related(world, source, "starter")
    if not speakers.gives_quests(world, source):
        detail = "the object's type is not 2" if source.spec.object else "npcflag lacks 2"
        for title in dict.fromkeys(quest.title for quest in (*ended, *started)):
            world.why("quest", title, "no_npcflag", detail, player)
        return []
    found = [
        each for each in ended if journal.status(world, player, each.id) in ("taken", "complete")
    ]
    for quest in started:
        unmet = why_not_offered(world, player, quest)
        if unmet is None:
            found.append(quest)
        elif journal.status(world, player, quest.id) in ("none", "failed"):
            world.why("quest", quest.title, *unmet, player)
    return found


def choices(
    world: World, player: Actor, source: Actor, shown: Sequence[Quest]
) -> list[menus.Choice]:
    """Return a menu's line for each of these quests."""
    return [
        menus.Choice(
            menus.code_for("quest", quest.key),
            quests.ICONS[journal.status(world, player, quest.id)] + quest.title,
            partial(open_quest, world, player, source, quest),
        )
        for quest in shown
    ]


def open_quest(world: World, player: Actor, source: Actor, quest: Quest) -> None:
    """Show the page that fits how far a player is with a quest."""
    if quest.skips_the_log or journal.status(world, player, quest.id) in ("taken", "complete"):
        _show_hand_in(world, player, source, quest)
        return
    if quest.accepts_itself and not why_not_offered(world, player, quest):
        take(world, player, source, quest)
    show_offer(world, player, source, quest)


def show_offer(world: World, player: Actor, source: Actor, quest: Quest) -> None:
    """Show a quest's description, with `Accept`."""
    objective = quest.row.text("logdescription")
    parts = [quest.row.text("questdescription"), objective and f"|cffffd100{objective}|r"]
    accept = partial(_accept, world, player, source, quest)
    choice = menus.Choice(menus.code_for("accept", quest.key), "Accept", accept)
    _show_page(world, player, source, quest, parts, choice)


def take(world: World, player: Actor, source: Actor, quest: Quest) -> None:
    """Give a player a quest, and tell its giver's script."""
    progress.take(world, player, quest)
    speakers.tell_script(world, source, "quest_accepted", player, quest.id)


def _show_hand_in(world: World, player: Actor, source: Actor, quest: Quest) -> None:
    table, column = "quest_offer_reward", "rewardtext"
    if _why_not_rewarded(world, player, source, quest):
        table, column = "quest_request_items", "completiontext"
    row = tables_of(world).first(table, id=quest.id)
    words = (row.text(column) if row else "") or quest.row.text("logdescription")
    hand_in = partial(_hand_in, world, player, source, quest)
    choice = menus.Choice(menus.code_for("end", quest.key), "Complete quest", hand_in)
    _show_page(world, player, source, quest, [words], choice)


def _show_page(
    world: World, player: Actor, source: Actor, quest: Quest, parts: list[str], choice: menus.Choice
) -> None:
    if (copper := progress.reward_copper(world, player, quest)) > 0:
        parts = [*parts, f"Reward: {speech.coins(copper)}"]
    quests.show_page(world, player, source, quest.key, parts, [choice])


def _accept(world: World, player: Actor, source: Actor, quest: Quest) -> None:
    if quest.accepts_itself and journal.status(world, player, quest.id) in journal.IN_THE_LOG:
        return
    unmet = _wrong_speaker(world, player, source, quest, "starter")
    unmet = unmet or why_not_offered(world, player, quest)
    if unmet is None and progress.log_is_full(world, player):
        unmet = Unmet("quest_log_full")
    if unmet is not None:
        world.refuse(player, "choose", *unmet)
        return
    take(world, player, source, quest)
    menus.close(world, player)
    progress.cast_on(world, player, quest.addon.integer("sourcespellid"), player)


def _hand_in(world: World, player: Actor, source: Actor, quest: Quest) -> bool:
    if unmet := _why_not_rewarded(world, player, source, quest):
        world.refuse(player, "choose", *unmet)
        return False
    progress.reward(world, player, quest, source)
    for following in related(world, source, "starter"):
        is_next = following.id == quest.row.integer("rewardnextquest")
        if is_next and not why_not_offered(world, player, following):
            if following.accepts_itself:
                take(world, player, source, following)
            show_offer(world, player, source, following)
    speakers.tell_script(world, source, "quest_rewarded", player, quest.id)
    return True


def _why_not_rewarded(world: World, player: Actor, source: Actor, quest: Quest) -> Unmet | None:
    if unmet := _wrong_speaker(world, player, source, quest, "ender"):
        return unmet
    state = journal.status(world, player, quest.id)
    if quest.skips_the_log and state not in journal.IN_THE_LOG:
        if unmet := why_not_offered(world, player, quest):
            return unmet
    elif state not in ("taken", "complete"):
        return Unmet("quest_state", f"{quest.title} is not under way")
    if unreached := progress.first_unreached(player, quest):
        goal = world.content.quests[quest.key].goals[unreached[0]]
        return Unmet("unfinished", f"{goal.text} {unreached[1]}/{goal.count}")
    return None


def _wrong_speaker(
    world: World, player: Actor, source: Actor, quest: Quest, role: str
) -> Unmet | None:
    if all(each.id != quest.id for each in related(world, source, role)):
        return Unmet("not_offered", f"{source.name} is no quest{role} of {quest.title}")
    if not speakers.gives_quests(world, source):
        return Unmet("no_npcflag", f"{source.name} is no quest giver now")
    if speakers.is_unfriendly(world, source, player):
        return Unmet("hostile", source.name)
    return None
