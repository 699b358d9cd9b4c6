"""Seeded random play, as script lines.

Any verb can be played from its declared form, so a new rule or a plugin's command is explored
with no change here. A few verbs also have a way of their own, which gets further than blind draws.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING

from drypull_core.engine.verbs import Verb
from drypull_core.loading import build
from drypull_core.loading.verbs import verbs_of
from drypull_core.rules.dialogue.menus import menu_of
from drypull_core.script.matching import literal
from drypull_core.script.parser import Parser
from drypull_core.script.steps import Line
from drypull_core.support import keys, text
from drypull_core.support.errors import BadInput
from drypull_core.support.limits import TICK_MS
from drypull_replays.sweep.picks import Picks

if TYPE_CHECKING:
    from drypull_core.engine.actor import Actor
    from drypull_core.engine.world import World

_WEIGHTS = {
    "cast": 12, "move": 6, "use": 9, "attack": 3, "say": 12, "gm place": 3, "gm hit": 2,
    "gm aura": 2, "gm kill": 0.6, "choose": 0.3, "cvar": 0.3, "gm say": 0.4,
    "gm despawn": 0.3, "gm config": 0.1,
}  # fmt: skip
_PLUGIN_WEIGHT = 3
_MAX_QUESTS_SKIPPED = 20
_STURDY = "max_health=1000000 health=1000000 copper=1000000"
_GAPS_MS = (0, 0, 0, 0, 0, 0, 0, 0, 50, 50, 100, 100, 250, 500, 1500)
_SLOWNESS = (1, 1, 1, 3)
_SETTINGS = (
    "health=1", "mana=0", "copper=0", "copper=30", "copper=1000000", "faction=horde",
    "faction=alliance", "gm=true", "gm=false", "level=1", "level=60", "class=0", "class=4",
    "miss_pct=50", "team=party", "team=enemy", "team=neutral", "speed_yards=0", "max_health=50",
)  # fmt: skip


def wait_line(duration_ms: int) -> str:
    """Return the line that lets this much time pass."""
    return f"wait {text.duration(duration_ms)}"


def _weight(world: World, verb: Verb) -> float:
    """Return how often to play a verb: seldom, when the scenario has nothing for it to do."""
    content = world.content
    wanted = {
        "cast": content.spells,
        "say": world.plugin_methods.get("dot_command"),
        "use": content.menus or content.quests or world.plugin_methods.get("dot_command"),
    }
    if not wanted.get(verb.name, True):
        return 1
    return _WEIGHTS.get(verb.name, _PLUGIN_WEIGHT if verb.plugin else 1)


class Explorer:
    """Plays one world. Each line is drawn from the state that the lines before it have left."""

    def __init__(self, world: World, parser: Parser, staging: bool) -> None:
        self._world, self._parser, self._staging = world, parser, staging
        self._random = Random(world.seed)
        self._pick = Picks(world, self._random, anyone=staging)
        self._verbs = [v for v in verbs_of(world.scenario).values() if staging or v.kind == "play"]
        # Each seed favours some verbs and leaves others out, which finds more than an even mix.
        self._weights = [
            _weight(world, verb) * self._random.choice((0.01, 1, 1, 4)) for verb in self._verbs
        ]
        self._ways: dict[str, Callable[[Actor], Iterator[str]]] = {
            "cast": self._cast,
            "attack": self._attack,
            "use": self._use,
            "choose": self._choose,
            "go to": self._go_to,
            "say": self._say,
            "gm say": self._console,
            "gm place": self._place,
            "gm set": self._set,
            "gm config": self._config,
        }

    def lines(self, limit_ms: int) -> Iterator[Line]:
        """Yield lines for this much game time. The last fifth is quiet, so that bars run out."""
        world = self._world
        end_ms = world.ms + limit_ms
        quiet_ms = end_ms - limit_ms // 5
        slowness = self._random.choice(_SLOWNESS)
        yield from self._parsed(self._opening())
        while world.ms < quiet_ms and world.actors:
            yield from self._parsed(self._action())
            if gap_ms := min(self._random.choice(_GAPS_MS) * slowness, quiet_ms - world.ms):
                yield from self._parsed([wait_line(gap_ms)])
        yield from self._parsed([wait_line(max(end_ms - world.ms, TICK_MS))])

    def _parsed(self, texts: Iterable[str]) -> Iterator[Line]:
        for each in texts:
            try:
                line = self._parser.parse(each)
            except BadInput:
                return  # Random arguments may not suit the verb.
            if line is not None:
                yield line

    def _opening(self) -> Iterator[str]:
        """Stage a start from which play goes further: sturdy actors, no AI, or quests done."""
        world, player = self._world, self._world.actors.get(self._world.content.player or "")
        if not self._staging:
            return
        sturdy, still = self._pick.chance(0.5), self._pick.chance(0.4)
        for actor in dict.fromkeys(self._pick.favourites):
            if sturdy:
                yield f"gm set {actor.key} {_STURDY}"
            if still != actor.controlled and self._pick.chance(0.8 if still else 0.3):
                yield f"{'control' if still else 'release'} {actor.key}"
        if player is not None and self._pick.chance(0.6):
            quests = list(world.content.quests)[:_MAX_QUESTS_SKIPPED]
            for quest in quests[: self._random.randint(0, 2 * len(quests))]:
                yield f"gm reward {player.key} {quest}"
            for verb in self._verbs:
                if verb.plugin and self._pick.chance(0.5):
                    yield from self._by_form(verb, player)

    def _action(self) -> Iterator[str]:
        pick = self._pick
        reading = [each for each in pick.able() if (menu := menu_of(each)) and menu.shown.codes]
        if reading and pick.chance(0.7):
            return self._choose(self._random.choice(reading))
        (verb,) = self._random.choices(self._verbs, self._weights)
        actor = pick.actor()
        way = self._ways.get(verb.name)
        return iter(()) if actor is None else way(actor) if way else self._by_form(verb, actor)

    def _by_form(self, verb: Verb, actor: Actor) -> Iterator[str]:
        words = " ".join((verb.name, *self._pick.words(self._random.choice(verb.forms), actor)))
        yield self._as(actor, words) if verb.kind == "play" else words

    def _as(self, actor: Actor, command: str) -> str:
        return command if actor.key == self._world.content.player else f"as {actor.key} {command}"

    def _approach(
        self, actor: Actor, other: Actor, reach_fields: int, often: float
    ) -> Iterator[str]:
        if self._staging and actor is not other and self._pick.chance(often):
            x, y = self._pick.field_near(other, reach_fields)
            elsewhere = "" if other.place is actor.place else f" {other.map}"
            yield f"gm place {actor.key} {x} {y}{elsewhere}"

    def _cast(self, caster: Actor) -> Iterator[str]:
        pick, spells = self._pick, self._world.content.spells
        key = pick.spell(caster)
        if key is None:
            return
        target = pick.other(caster, hostile=spells[key].target != "friend")
        if self._staging and pick.chance(0.25):
            yield "gm place {} {} {}".format(target.key, *pick.field_by_a_wall(target))
            yield from self._approach(caster, target, 2, 1)
        else:
            yield from self._approach(caster, target, 3, 0.2)
        aim = f" {target.key}"
        if spells[key].target == "ground" and pick.chance(0.7):
            aim = " {} {}".format(*pick.field_near(target, 3))
        elif spells[key].target == "self" or pick.chance(0.1):
            aim = ""
        yield self._as(caster, f"cast {key}{aim}")

    def _attack(self, actor: Actor) -> Iterator[str]:
        target = self._pick.other(actor, hostile=True)
        yield from self._approach(actor, target, 1, 0.3)
        yield self._as(actor, f"attack {target.key}")

    def _use(self, actor: Actor) -> Iterator[str]:
        target = self._pick.usable(actor)
        yield from self._approach(actor, target, 1, 0.8)
        yield self._as(actor, f"use {target.key}")

    def _choose(self, actor: Actor) -> Iterator[str]:
        yield self._as(actor, f"choose {self._pick.option(actor)}")

    def _go_to(self, actor: Actor) -> Iterator[str]:
        yield self._as(actor, f"go to {self._pick.place(actor)}")

    def _say(self, actor: Actor) -> Iterator[str]:
        yield self._as(actor, f"say {self._pick.speech()}")

    def _console(self, _: Actor) -> Iterator[str]:
        yield f"gm say {self._pick.speech()}"

    def _place(self, actor: Actor) -> Iterator[str]:
        gates = list(self._world.content.gates.values())
        if gates and self._pick.chance(0.3):
            gate = self._random.choice(gates)
            x, y = gate.area[:2]
            near = self._pick.field(self._world.places[gate.map], (x, y), 2)
            yield f"gm place {actor.key} {near[0]} {near[1]} {gate.map}"
            yield self._as(actor, f"move {x} {y}")
        else:
            yield from self._approach(actor, self._pick.anybody(), self._pick.reach(), 1)

    def _set(self, actor: Actor) -> Iterator[str]:
        yield f"gm set {actor.key} {self._random.choice(_SETTINGS)}"

    def _config(self, _: Actor) -> Iterator[str]:
        """Flip one of the rules' or the plugins' switches."""
        content = self._world.content
        tables = {"rules": build.plain_data(content.rules), "plugins": content.plugins}
        switches = [pair for pair in keys.flattened(tables).items() if isinstance(pair[1], bool)]
        if switches:
            key, value = self._random.choice(switches)
            yield f"gm config {key}={literal(not value)}"
