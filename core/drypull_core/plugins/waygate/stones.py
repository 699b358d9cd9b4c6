"""Attuning stones, and sensing the ones not yet attuned."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.plugins.waygate import layout
from drypull_core.plugins.waygate.events import Attuned
from drypull_core.plugins.waygate.network import Network
from drypull_core.rules.basics import display
from drypull_core.rules.dialogue import gossip

_FLASH_MS = 800


class Stones:
    """What happens at a stone, and near one."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._world = network.world
        self._last_hints: dict[str, int] = {}

    def use(self, actor: Actor, number: int, stone: Actor) -> None:
        """Attune a stone by hand, if the network answers this character."""
        network, world = self._network, self._world
        if not network.settings.enable:
            world.refuse(actor, "use", "disabled")
        elif dormant := network.dormant_for(actor):
            world.why("waygate", stone.key, *dormant, actor)
            gossip.open_menu(world, actor, stone, stone.spec.menu)
        elif number in network.attuned(actor):
            world.why("waygate", stone.key, "already_attuned", actor=actor)
        else:
            first_ever = not network.attuned(actor)
            self.attune(actor, number)
            self._celebrate(actor, number)
            if first_ever:
                display.message(world, actor, network.settings.tip_text)

    def attune(self, actor: Actor, number: int) -> None:
        """Add a destination to a character's, with no ceremony."""
        if number not in (attuned := self._network.attuned(actor)):
            attuned.add(number)
            self._world.emit(Attuned(actor.key, number, self._network.table[number].name))

    def sense(self, actor: Actor) -> None:
        """Hint at an unattuned stone in the zone that a character has just entered."""
        network, zone = self._network, actor.place.spec.zone
        here = (number for number, row in network.table.items() if row.zone == zone)
        number = next((each for each in here if each not in network.attuned(actor)), None)
        if number is None:
            return
        silencers = {
            "disabled": not network.settings.enable,
            "flying": actor.flying,
            "bot": actor.alive and not actor.controlled and actor.spec.ai != "none",
            "just_hinted": self._last_hints.get(actor.key) == number,
        }
        if reason := next((reason for reason, holds in silencers.items() if holds), None):
            self._world.why("hint", layout.stone_key(number), reason, "so no hint", actor)
        else:
            self._last_hints[actor.key] = number
            display.message(self._world, actor, network.settings.hint_text)

    def forget_hint(self, key: str) -> None:
        """Let a character be given the same hint again."""
        self._last_hints.pop(key, None)

    def _celebrate(self, actor: Actor, number: int) -> None:
        world, settings = self._world, self._network.settings
        name = self._network.table[number].name
        display.message(world, actor, f"The stone wakes under your hand. Waygate attuned: {name}.")
        if settings.unlock_sound:
            display.show_visual(world, "sound", actor, kit=settings.unlock_sound)
        if settings.attune_visual_kit:
            display.show_visual(world, "flash", actor, _FLASH_MS, 2, settings.attune_visual_kit)
        display.show_visual(world, "gesture", actor, _FLASH_MS)
