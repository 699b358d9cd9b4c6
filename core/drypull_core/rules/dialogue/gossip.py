"""Using a creature or an object, and the content's gossip menus."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Question
from drypull_core.engine.verbs import play
from drypull_core.engine.world import World
from drypull_core.feed.events.talk import Said
from drypull_core.rules.basics import values
from drypull_core.rules.dialogue import conditions, menus, quests
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.rules.movement import walking
from drypull_core.rules.spells import casting
from drypull_core.schema.conditions import Condition
from drypull_core.schema.menus import Menu, Option
from drypull_core.space.sight import in_sight
from drypull_core.support import speech

USING: Question[[Actor, Actor], bool] = Question("using")
"""The first actor uses the second, which is within reach. A listener that handles it says True."""
HAS_MENU: Question[[Actor], bool] = Question("has_menu")
"""Whether a higher rule has choices for those who use this actor."""
OWN_CHOICES: Question[[Actor, Actor], Iterable[menus.Choice]] = Question("own_choices")
"""The choices that a higher rule puts in the second actor's own menu, for the first."""

_PLAIN_GREETING = Menu("Greetings, $N.")


@play("use", "TARGET")
def use(world: World, actor: Actor, target: Actor) -> None:
    """Talk to a creature, or touch an object."""
    if refusal := _refusal(world, actor, target):
        world.refuse(actor, "use", *refusal)
    elif not _handled_elsewhere(world, actor, target):
        if target.spec.menu or quests.involves(world, target) or HAS_MENU(world, target):
            open_menu(world, actor, target, target.spec.menu)
        else:
            world.refuse(actor, "use", "nothing_to_say", target.name)


def open_menu(world: World, actor: Actor, source: Actor, key: str | None) -> None:
    """Show one of the content's menus. The source's own also lists its quests and flights."""
    menu = _PLAIN_GREETING if key is None else world.content.menus[key]
    choices = [
        _choice(world, actor, source, menus.code_for(key or "", name), option)
        for name, option in menu.options.items()
    ]
    if key == source.spec.menu:
        own = list(quests.choices(world, actor, source))
        for more in OWN_CHOICES.answers(world, actor, source):
            own += more
        choices[:0] = own
    fitting = (
        each for each in menu.texts.values() if not conditions.unmet(world, actor, each.when)
    )
    text = next(fitting, menu).text
    menus.show(world, actor, source, menus.spoken_to(actor, text.strip()), choices)


def _handled_elsewhere(world: World, actor: Actor, target: Actor) -> bool:
    if any(plugin.use(actor, target) for plugin in world.plugins.values()):
        return True
    return bool(USING(world, actor, target))


def _refusal(world: World, actor: Actor, target: Actor) -> Unmet | None:
    grid = actor.place.grid
    if not actor.alive:
        return Unmet("dead")
    if actor.stunned or actor.flying:
        return Unmet("stunned" if actor.stunned else "flying")
    if target.place is not actor.place:
        return Unmet("out_of_range", f"{target.name} is in {target.place.spec.name}")
    if not target.alive:
        return Unmet("target_dead", target.name)
    if not menus.within_reach(world, actor, target):
        distance = grid.yards_between(actor.at, target.at)
        return Unmet("out_of_range", f"{target.name} is {distance} away")
    if not in_sight(grid, actor.at, target.at):
        return Unmet("no_sight", target.name)
    return Unmet("in_combat", f"fighting {target.name}") if target in actor.threat else None


def _choice(world: World, actor: Actor, source: Actor, code: int, option: Option) -> menus.Choice:
    price = f" ({speech.coins(option.cost_copper)})" if option.cost_copper else ""
    return menus.Choice(
        code if option.code is None else option.code,
        menus.spoken_to(actor, option.text) + price,
        partial(_act, world, actor, source, option),
        partial(conditions.unmet, world, actor, option.when),
    )


def _act(world: World, actor: Actor, source: Actor, option: Option) -> bool:
    if too_dear := conditions.unmet(world, actor, Condition(min_copper=option.cost_copper)):
        world.refuse(actor, "choose", *too_dear)
        return False
    values.add_money(world, actor, -option.cost_copper)
    values.add_money(world, actor, option.give_copper)
    flags = tuple(flag for flag in actor.flags if flag != option.clear_flag)
    if option.set_flag is not None and option.set_flag not in flags:
        flags += (option.set_flag,)
    values.change(world, actor, "flags", flags)
    if option.say:
        world.emit(Said(source.key, menus.spoken_to(actor, option.say)))
    if option.cast is not None:
        casting.cast(world, source, option.cast, actor)
    if option.teleport is not None:
        walking.teleport(world, actor, option.teleport.map, option.teleport.at)
    if option.goto is not None and actor.alive and menus.within_reach(world, actor, source):
        open_menu(world, actor, source, option.goto)
    return True
