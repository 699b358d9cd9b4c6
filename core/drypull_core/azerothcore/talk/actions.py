"""SmartAI's actions on menus, quests and bags."""

from __future__ import annotations

from drypull_core.azerothcore.creatures.units import Creature, Player, Unit
from drypull_core.azerothcore.quests import characters, credit, progress
from drypull_core.azerothcore.quests.definition import quest_of
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import action
from drypull_core.azerothcore.talk import gossip, quest_pages
from drypull_core.azerothcore.talk.speakers import SetMenu
from drypull_core.engine.actor import Actor
from drypull_core.rules.dialogue import menus

_NO_TARGET, _SELF = 0, 1


@action(each=Player)
def close_gossip(run: Run, target: Player) -> None:
    menus.close(run.world, target.actor)


@action(each=Player)
def send_menu(run: Run, target: Player, menu: int, npc_text: int) -> None:
    gossip.send(run.world, target.actor, run.script.me.actor, menu, npc_text)


@action(each=Creature)
def set_menu(run: Run, target: Creature, menu: int) -> None:
    target.actor.state[SetMenu].menu_id = menu


@action(each=Player)
def offer_quest(run: Run, target: Player, quest: int, direct_add: int) -> None:
    """An object cannot offer a quest, so it always adds it, whatever the quest needs."""
    world, player, offered = run.world, target.actor, quest_of(run.world, quest)
    if offered is None:
        return
    if direct_add or run.script.creature is None:
        progress.take(world, player, offered)
    elif unmet := quest_pages.why_not_offered(world, player, offered):
        world.why("quest", offered.title, *unmet, player)
    else:
        quest_pages.show_offer(world, player, run.script.me.actor, offered)


@action(each=Player)
def fail_quest(run: Run, target: Player, quest: int) -> None:
    progress.fail(run.world, target.actor, quest)


@action(each=Player)
def quest_event(run: Run, target: Player, quest: int) -> None:
    progress.event_happens(run.world, target.actor, quest)


@action(each=Unit)
def group_quest_event(run: Run, target: Unit, quest: int) -> None:
    if player := characters.player_behind(target.actor):
        progress.group_event_happens(run.world, player, quest, run.script.me.actor)


@action(reports=True)
def kill_credit(run: Run, creature: int) -> None:
    """With no target but itself, it credits the player who tapped it."""
    found: list[Actor | None] = [characters.player_behind(each.actor) for each in run.targets]
    if run.row.target.number in (_NO_TARGET, _SELF):
        found = [run.script.me.actor.state[credit.Tap].player]
    players = [each for each in found if each and run.world.actors.get(each.key) is each]
    if not players:
        run.hold("no_target", "no player")
        return
    run.fired()
    for player in players:
        credit.credit_group(run.world, player, creature)


@action(each=Player)
def add_item(run: Run, target: Player, item: int, count: int) -> None:
    characters.change_items(run.world, target.actor, [(item, count)])


@action(each=Player)
def remove_item(run: Run, target: Player, item: int, count: int) -> None:
    characters.change_items(run.world, target.actor, [(item, -count)])
