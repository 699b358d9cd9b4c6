"""Why a quest's own columns keep it from a player. Its rows in `conditions` are asked in `talk`."""

from __future__ import annotations

from collections.abc import Iterator

from drypull_core.azerothcore.quests import characters, journal
from drypull_core.azerothcore.quests.definition import Quest, quest_of, title_of
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.dialogue.conditions import STAGES, Unmet
from drypull_core.support import speech


def obstacle(world: World, player: Actor, quest: Quest) -> Unmet | None:
    """Return the first reason why a player cannot take a quest, in the server's order."""
    return next(_obstacles(world, player, quest), None)


def rival(world: World, player: Actor, quest: Quest) -> int | None:
    """Return a quest that shuts this one out, being taken or done in the same exclusive group."""
    if quest.exclusive_group <= 0:
        return None
    for other in _others_in_group(world, quest):
        if journal.status(world, player, other.id) != "none":
            return other.id
        both_repeat = quest.is_repeatable and other.is_repeatable and not other.is_periodic
        if journal.ever_rewarded(player, other.id) and not both_repeat:
            return other.id
    return None


def _obstacles(world: World, player: Actor, quest: Quest) -> Iterator[Unmet]:
    state = journal.status(world, player, quest.id)
    if state != "none":
        yield Unmet("quest_state", f"it is {STAGES[state]}")
    if (other := rival(world, player, quest)) is not None:
        yield Unmet("quest_chain", f"{title_of(world, other)} has the same ExclusiveGroup")
    yield from _wrong_character(player, quest)
    yield from _unstaged_facts(player, quest)
    if unmet := _missing_predecessor(world, player, quest):
        yield unmet
    for each in journal.quests_in(world, player, "taken", "complete"):
        if quest.time_allowed_ms and each.time_allowed_ms:
            yield Unmet("quest_chain", f'"{each.title}" is timed too, and only one may be')
    yield from _chain_neighbours(world, player, quest)
    if quest.is_periodic and journal.ever_rewarded(player, quest.id):
        yield Unmet("quest_state", "it is done until its next reset")


def _wrong_character(player: Actor, quest: Quest) -> Iterator[Unmet]:
    spec = player.spec
    classes, races = quest.addon.integer("allowableclasses"), quest.row.integer("allowableraces")
    if classes and not characters.in_mask(spec.class_id, classes):
        yield Unmet("wrong_class", f"needs {characters.names_in_mask(speech.CLASSES, classes)}")
    if races and not characters.in_mask(characters.race_id(player), races):
        wanted = characters.names_in_mask(characters.RACES, races)
        yield Unmet("wrong_race", f"needs {wanted}, but is {spec.race}")
    if spec.level < (least := quest.row.integer("minlevel")):
        yield Unmet("level_too_low", f"needs level {least}, but is {spec.level}")
    if 0 < (most := quest.addon.integer("maxlevel")) < spec.level:
        yield Unmet("level_too_high", f"needs at most level {most}, but is {spec.level}")


def _unstaged_facts(player: Actor, quest: Quest) -> Iterator[Unmet]:
    addon = quest.addon
    for fact, id_column, value_column in (
        ("skill", "requiredskillid", "requiredskillpoints"),
        ("reputation", "requiredminrepfaction", "requiredminrepvalue"),
    ):
        name, least = f"{fact}_{addon.integer(id_column)}", addon.integer(value_column)
        if addon.integer(id_column) and characters.staged(player, name) < least:
            yield Unmet("missing_flag", f"needs the flag {name}={least}, or higher")
    for faction, limit in (
        (addon.integer("requiredmaxrepfaction"), addon.integer("requiredmaxrepvalue")),
        (quest.row.integer("requiredfactionid2"), quest.row.integer("requiredfactionvalue2")),
    ):
        if faction and characters.staged(player, f"reputation_{faction}") >= limit:
            yield Unmet("missing_flag", f"needs the flag reputation_{faction} under {limit}")


def _missing_predecessor(world: World, player: Actor, quest: Quest) -> Unmet | None:
    """One predecessor is enough, unless it is in a negative group, which counts as a whole."""
    naming_it = tables_of(world).rows("quest_template_addon", nextquestid=quest.id)
    signed_ids = [quest.addon.integer("prevquestid"), *(row.integer("id") for row in naming_it)]
    wanted = []
    for signed_id in sorted(filter(None, signed_ids), key=abs):
        before = quest_of(world, abs(signed_id))
        group = _others_in_group(world, before) if before and before.exclusive_group < 0 else []
        if signed_id > 0 and journal.ever_rewarded(player, signed_id):
            undone = [each for each in group if not journal.ever_rewarded(player, each.id)]
            return (
                Unmet("quest_state", f'needs "{undone[0].title}" finished too') if undone else None
            )
        if signed_id < 0 and journal.status(world, player, -signed_id) != "none":
            begun = [each for each in group if journal.status(world, player, each.id) != "none"]
            return Unmet("quest_chain", f'"{begun[0].title}" has been taken') if begun else None
        wanted.append(
            f"{title_of(world, abs(signed_id))} {'finished' if signed_id > 0 else 'taken'}"
        )
    return Unmet("quest_state", f"needs {' or '.join(wanted)}") if wanted else None


def _chain_neighbours(world: World, player: Actor, quest: Quest) -> Iterator[Unmet]:
    tables = tables_of(world)
    following = quest.row.integer("rewardnextquest")
    if following and journal.status(world, player, following) != "none":
        yield Unmet("quest_chain", f"{title_of(world, following)}, which follows it, was taken")
    goal = quest.addon.integer("breadcrumbforquestid")
    if goal and (
        journal.status(world, player, goal) != "none" or journal.ever_rewarded(player, goal)
    ):
        yield Unmet("quest_chain", f"it only leads to {title_of(world, goal)}, which was taken")
    leading_here = (
        *tables.rows("quest_template", rewardnextquest=quest.id),
        *tables.rows("quest_template_addon", breadcrumbforquestid=quest.id),
    )
    for before in (row.integer("id") for row in leading_here):
        if journal.status(world, player, before) in journal.IN_THE_LOG:
            yield Unmet("quest_chain", f"{title_of(world, before)} must be handed in first")


def _others_in_group(world: World, quest: Quest) -> list[Quest]:
    rows = tables_of(world).rows("quest_template_addon", exclusivegroup=quest.exclusive_group)
    members = (quest_of(world, row.integer("id")) for row in rows)
    return [each for each in members if each is not None and each.id != quest.id]
