"""Random draws from a world. Most make sense where they are used, and a few do not, on purpose."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, TypeVar

from drypull_core.rules.basics.display import Bar
from drypull_core.rules.dialogue.menus import menu_of
from drypull_core.rules.dialogue.quest_log import QuestLog
from drypull_core.space.geometry import DIRECTIONS, Point
from drypull_core.support import text

if TYPE_CHECKING:
    from drypull_core.engine.actor import Actor
    from drypull_core.engine.place import Place
    from drypull_core.engine.world import World

T = TypeVar("T")

_TRAILING_NUMBER = re.compile(r"_(\d{1,9})$")
_TABLES = {
    "SPELL": "spells", "AURA": "auras", "QUEST": "quests", "TEMPLATE": "templates", "MAP": "maps",
}  # fmt: skip


class Picks:
    """Draws actors, fields and words."""

    def __init__(self, world: World, random: Random, anyone: bool) -> None:
        """Without `anyone`, only the party's players act, and only with their own spells."""
        self._world, self._random, self._anyone = world, random, anyone
        # Faults need several things to happen to the same actor, so a few get most of the play.
        everyone = list(world.actors.values())
        sides = [each for each in everyone if each.spec.team != "neutral"]
        self.favourites = random.sample(sides, min(len(sides), 2))
        leads = (world.content.player, world.content.player, *world.content.win_when_dead[:1])
        self.favourites += [world.actors[key] for key in leads if key in world.actors]
        self._last: Actor | None = None
        self._codes_seen = [0]

    def chance(self, share: float) -> bool:
        """Return True this share of the time."""
        return self._random.random() < share

    def able(self) -> list[Actor]:
        """Return everyone who may be given a command."""
        everyone = self._world.actors.values()
        return [a for a in everyone if self._anyone or (a.spec.team == "party" and not a.spec.npc)]

    def actor(self) -> Actor | None:
        """Draw someone to act, or to be staged."""
        able = self.able()
        if not able:
            return None
        # Most faults need one action to interrupt another, so busy actors are preferred.
        waiting = [each for each in able if each.state[Bar].progress is not None]
        if waiting and self.chance(0.5):
            return self._random.choice(waiting)
        if self._last in able and self.chance(0.3):
            return self._last
        likely = [each for each in able if each.alive and not each.spec.object]
        favourites = [each for each in self.favourites if each in likely]
        self._last = self._mostly(favourites, self._mostly_list(likely, able), 0.75)
        return self._last

    def anybody(self) -> Actor:
        """Draw any actor, on any map."""
        return self._random.choice(list(self._world.actors.values()))

    def other(self, actor: Actor, hostile: bool) -> Actor:
        """Draw a target for `actor`."""
        fitting = [each for each in (actor.enemies() if hostile else actor.friends()) if each.alive]
        favourites = [each for each in self.favourites if each in fitting]
        if fitting and self.chance(0.85):
            return self._mostly(favourites, fitting, 0.4)
        return self._random.choice(actor.place.everyone()) if self.chance(0.8) else self.anybody()

    def usable(self, actor: Actor) -> Actor:
        """Draw something to talk to or touch. Whoever shows a `!` or a `?` comes first."""
        actors = self._world.actors
        log = actor.state[QuestLog]
        marked = [actors[key] for key in (*log.hand_ins, *log.offers) if key in actors]
        here = [each for each in actor.place.everyone() if each.spec.object or each.spec.menu]
        return self._mostly(marked, self._mostly_list(here, list(actors.values()), 0.6), 0.7)

    def spell(self, caster: Actor) -> str | None:
        """Draw a spell: mostly the caster's own or its AI's, or one with a plugin's effect."""
        spec = caster.spec
        own = [*spec.spells, *(row.cast for row in spec.ai_rows.values() if row.cast)]
        spells = self._world.content.spells
        others = list(spells) if self._anyone else own
        plugged_in = [key for key in others if spells[key].effect]
        return (
            self._mostly(plugged_in, self._mostly_list(own, others, 0.7), 0.3) if others else None
        )

    def option(self, actor: Actor) -> int:
        """Draw an action code of the open menu, or a stale or forged one."""
        offered = menu.shown.codes if (menu := menu_of(actor)) else ()
        self._codes_seen += offered
        # Menus end with the way back and the way out, which lead nowhere new.
        onward = self._mostly_list(offered[:-1], offered, 0.6)
        stale = self._random.choice(self._codes_seen) + self._random.choice((0, 0, 1))
        return self._mostly(onward, [stale])

    def place(self, actor: Actor) -> str:
        """Draw somewhere to go to."""
        if self.chance(0.5):
            return self.usable(actor).key
        return self._random.choice(list(self._world.places))

    def speech(self) -> str:
        """Draw a dot command, if any plugin has one."""
        commands = list(self._world.plugin_methods.get("dot_command", ())) or ["help"]
        name = self._random.choice(commands)
        return self._mostly((f".{name}", f".{name}", f".{name} {self._number()}"), ["hello"])

    def reach(self) -> int:
        """Draw a distance in fields."""
        return self._random.choice((1, 2, 3, 5, 8, 20))

    def field_near(self, actor: Actor, reach_fields: int) -> Point:
        """Draw a field around an actor."""
        return self.field(actor.place, actor.at, reach_fields)

    def field(self, place: Place, around: Point, reach_fields: int) -> Point:
        """Draw a field that is seldom blocked."""
        for _ in range(4):
            x, y = (each + self._random.randint(-reach_fields, reach_fields) for each in around)
            if place.grid.walkable((x, y)):
                break
        return x, y

    def field_by_a_wall(self, actor: Actor) -> Point:
        """Draw a field of the actor's map that is next to a blocked one, where faults gather."""
        grid, (x, y) = actor.place.grid, self.field_near(actor, self.reach())
        dx, dy = self._random.choice(DIRECTIONS)
        while grid.walkable((x + dx, y + dy)):
            x, y = x + dx, y + dy
        return x, y

    def words(self, form: str, actor: Actor) -> Iterator[str]:
        """Fill in a verb's form, as `engine.verbs` describes it, with `actor` in mind."""
        x, y = self.field_near(actor, self.reach())
        subjects = iter([actor.key])
        draws: dict[str, Callable[[], object]] = {
            "ACTOR": lambda: next(subjects, None) or self.other(actor, hostile=True).key,
            "TARGET": lambda: self.other(actor, hostile=self.chance(0.5)).key,
            "CREATURE": lambda: self.other(actor, hostile=True).key,
            "X": lambda: x,
            "Y": lambda: y,
            "TIME": lambda: text.duration(self._random.choice((50, 500, 2000, 5000))),
            "AMOUNT": lambda: self._amount(actor),
            "TEXT": self.speech,
        }
        for slot in form.replace('"', "").split():
            if slot.startswith("[") and self.chance(0.5):
                return
            slot = self._random.choice(slot.strip("[]").split("|"))
            if slot in draws:
                yield str(draws[slot]())
            elif slot in _TABLES:
                yield self._random.choice(list(getattr(self._world.content, _TABLES[slot])) or [""])
            else:
                yield str(self._number()) if slot.isupper() else slot

    @cached_property
    def _ids(self) -> list[int]:
        """The numbers that end the content's keys, as in `stone_12`. Commands tend to take them."""
        content = self._world.content
        found = map(_TRAILING_NUMBER.search, (*content.actors, *content.maps))
        return [int(each[1]) for each in found if each]

    def _number(self) -> int:
        return self._mostly(self._ids, (0, 1, 2, 3, 10, 9999))

    def _amount(self, actor: Actor) -> int:
        return self._random.choice((0, 1, 1, actor.health // 4, actor.health // 2, actor.health))

    def _mostly(self, likely: Sequence[T], others: Sequence[T], share: float = 0.9) -> T:
        return self._random.choice(self._mostly_list(likely, others, share))

    def _mostly_list(
        self, likely: Sequence[T], others: Sequence[T], share: float = 0.9
    ) -> Sequence[T]:
        return likely if likely and self.chance(share) else others
