"""Opening a menu from SQL, and following a choice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from drypull_core.azerothcore.conditions import judging
from drypull_core.azerothcore.tables.codes import ConditionSource, NpcFlag
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.azerothcore.talk import options, quest_pages, speakers, texts
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.talk import OptionChosen
from drypull_core.rules.basics import display, values
from drypull_core.rules.dialogue import menus
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.support import speech, text


@dataclass(slots=True)
class Prepared:
    """The menu that the server last built for a player. Closing the window does not clear it."""

    menu_id: int | None = None


def use(world: World, player: Actor, creature: Actor) -> bool | None:
    """Greet a player for a creature from SQL: send its menu, and only then tell its script."""
    if not speakers.is_creature(world, creature) or creature.spec.menu:
        return None
    if unmet := _why_silent(world, player, creature):
        world.refuse(player, "use", *unmet)
        return True
    speakers.pause_to_talk(world, creature)
    show(world, player, creature, speakers.own_menu(world, creature), with_quests=True)
    speakers.tell_script(world, creature, "gossip_hello", player, 0)
    return True


def show(world: World, player: Actor, source: Actor, menu_id: int, with_quests: bool) -> None:
    """Send a menu with its own text. One who only gives quests goes straight to those."""
    quests = quest_pages.listed(world, player, source) if with_quests else []
    choices = _choices(world, player, source, menu_id)
    if source.spec.object:
        gossips = menu_id != 0
    else:
        gossips = bool(speakers.npcflag(world, source) & NpcFlag.GOSSIP)
    if len(quests) == 1 and not gossips:
        quest_pages.open_quest(world, player, source, quests[0])
        return
    text_id = texts.text_id_of(world, player, source, menu_id or speakers.own_menu(world, source))
    lines = quest_pages.choices(world, player, source, quests)
    if quests and not gossips:
        words = texts.greeting(world, player, source, text_id) if text_id else ""
        menus.show(world, player, source, words, lines)
    else:
        words = texts.greeting(world, player, source, text_id)
        menus.show(world, player, source, words, [*lines, *choices])


def send(world: World, player: Actor, source: Actor, menu_id: int, text_id: int) -> None:
    """Send a menu's options under any text, as a script does. Menu 0 is the text alone."""
    choices: Sequence[menus.Choice] = ()
    player.state[Prepared].menu_id = None
    if menu_id:
        lines = quest_pages.choices(
            world, player, source, quest_pages.listed(world, player, source)
        )
        choices = [*lines, *_choices(world, player, source, menu_id)]
    menus.show(world, player, source, texts.greeting(world, player, source, text_id), choices)


def _why_silent(world: World, player: Actor, creature: Actor) -> Unmet | None:
    if speakers.is_unfriendly(world, creature, player):
        return Unmet("hostile", creature.name)
    if not speakers.npcflag(world, creature):
        return Unmet("no_npcflag", f"{creature.name} has npcflag 0")
    return judging.unmet(
        world, ConditionSource.HELLO, 0, creature.spec.entry, 0, (player, creature)
    )


def _choices(world: World, player: Actor, source: Actor, menu_id: int) -> list[menus.Choice]:
    player.state[Prepared].menu_id = menu_id
    tables = tables_of(world)
    rows = tables.rows("gossip_menu_option", menuid=menu_id)
    # A speaker whose own menu has no option gets those of menu 0, the stock services.
    stock = not menu_id or (not rows and menu_id == speakers.own_menu(world, source))
    choices = []
    for option in tables.rows("gossip_menu_option", menuid=0) if stock else rows:
        label = texts.option_text(world, player, option)
        if copper := option.integer("boxmoney"):
            label += f" ({speech.coins(copper)})"
        code, hidden = option.integer("optionid"), options.why_hidden(world, player, source, option)
        if hidden is None:
            pick = partial(_choose, world, player, source, menu_id, option)
            choices.append(menus.Choice(code, label, pick))
        elif not stock:
            choices.append(menus.Choice(code, label, unmet=partial(Unmet, *hidden)))
    return choices


def _choose(world: World, player: Actor, source: Actor, menu_id: int, option: Row) -> bool:
    """Run the script's rows, even for one who cannot pay, and then the option itself.

    Return whether the window closes. With nothing sent to it, the client leaves it open.
    """
    if speakers.is_unfriendly(world, source, player):
        world.refuse(player, "choose", "hostile", source.name)
        return True
    world.emit(OptionChosen(player.key, source.key, menu_id, option.integer("optionid")))
    speakers.tell_script(
        world, source, "gossip_select", player, menu_id, option.integer("optionid")
    )
    if player.state[Prepared].menu_id != menu_id:
        return False
    copper, kind = option.integer("boxmoney"), option.integer("optiontype")
    if player.copper < copper:
        detail = f"needs {text.money(copper)}, but has {text.money(player.copper)}"
        world.refuse(player, "choose", "cannot_afford", detail)
        return True
    if kind in options.SERVICES:
        display.message(world, player, f"[{source.name}'s {options.SERVICES[kind]}: unmodelled]")
    elif kind == options.SPIRIT_GUIDE:
        show(world, player, source, 0, with_quests=False)
    elif following := option.integer("actionmenuid"):
        show(world, player, source, following, with_quests=False)
    values.add_money(world, player, -copper)
    return kind in options.SERVICES
