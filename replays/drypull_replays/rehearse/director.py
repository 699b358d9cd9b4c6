"""Playing a scene: its steps become script lines, as a user would have written them."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.combat import PhaseChanged
from drypull_core.feed.events.movement import Moved
from drypull_core.feed.events.scripts import RowFired
from drypull_core.feed.events.talk import GossipClosed, GossipShown
from drypull_core.rules.dialogue.menus import code_for
from drypull_core.schema.actors import ActorSpec
from drypull_core.script.runner import Runner
from drypull_core.script.words import quote
from drypull_core.space.geometry import Point
from drypull_core.support import text
from drypull_core.support.limits import TICK_MS
from drypull_replays.rehearse import horizons
from drypull_replays.rehearse.cast import Cast, RowName
from drypull_replays.rehearse.steps import Scene, Step

_ENDLESS_HEALTH = 1_000_000_000
_FOLLOW_YARDS, _NEAR_YARDS, _BEHIND_YARDS = 30, 4, 12
_LAST_BLOW_MS = 8000
_CAST_MS = 1600
_LOOK_MS = 2000
_HELPED, _NO_FIGHT = "Its attackers are killed", "It cannot be pulled"
_QUEST_BUTTONS = {"accept": "accept", "hand_in": "end"}


@dataclass
class Take:
    """A scene as it was played."""

    scene: Scene
    """With each `settle` turned into the wait that it came to."""
    lines: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    cues: list[tuple[int, int, str]] = field(default_factory=list)
    """For each step that has a cue: how many events came before it, the time, and the words."""
    opening_events: int = 0
    phases: list[int | None] = field(default_factory=list)
    """The creature's phase after each step, or None once it is dead or gone."""
    fired: dict[RowName, int] = field(default_factory=dict)
    """Each row that fired, with the step during which it first did."""
    watched: set[RowName] = field(default_factory=set)
    """Those of them that the creature itself fired."""
    me: str = ""
    """The creature's key."""
    end_ms: int = 0


class Director:
    """Plays one scene. It waits for what a row sets off, unless that row is among the `known`."""

    def __init__(self, cast: Cast, scene: Scene, known: Container[RowName] = ()) -> None:
        self.cast, self.take, self._known = cast, Take(scene), known
        self._deadline_ms = self._travel_until_ms = self._waited_ms = self._phase = 0
        self._menu: GossipShown | None = None
        self._follows = self._was_attacked = False
        scenario = cast.scenario_at(scene.mode)
        self._player_key = self._foe_key = scenario.content.player or ""
        self._me_key = self._placed_key(scenario.content.actors)
        self._runner = Runner(scenario, scene.seed, [self], run_addons=False)
        self.world = self._runner.world

    def play(self) -> Take:
        """Run the scene to its end."""
        take, played = self.take, []
        self._prepare()
        for number, step in enumerate(take.scene.steps):
            if number == take.scene.opening and number:
                take.opening_events = len(take.events)
            started_ms, lines, events = self.world.ms, len(take.lines), len(take.events)
            if step.action in ("wait", "settle") or self._is_there():
                getattr(self, f"_{step.action}")(step)
            if step.cue and len(take.lines) > lines:
                failed = step.action == "pull" and self._is_there() and not self._me.threat
                take.cues.append((events, started_ms, _NO_FIGHT if failed else step.cue))
            waited = Step("wait", self.world.ms - started_ms)
            played.append(waited if step.action == "settle" else step)
            take.phases.append(self._phase if self._is_there() else None)
        self._write_wait()
        take.me = self._me_key
        take.scene, take.end_ms = take.scene._replace(steps=tuple(played)), self.world.ms
        return take

    def on_line(self, ms: int, text: str) -> None:
        """The lines are its own."""

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Follow what happens."""
        self.take.events += events
        for event in events:
            if isinstance(event, Moved):
                if event.actor == self._me_key and event.ms < self._travel_until_ms:
                    self._extend(event.ms + horizons.rest_ms(self.cast))
            elif isinstance(event, RowFired):
                self._on_fired(event)
            elif isinstance(event, PhaseChanged) and event.actor == self._me_key:
                self._phase = event.phase
            elif isinstance(event, GossipShown | GossipClosed):
                self._menu = event if isinstance(event, GossipShown) else None

    def _on_fired(self, event: RowFired) -> None:
        name = event.script, event.row
        self.take.fired.setdefault(name, len(self.take.phases))
        # A twin of it may have run the same row, and nobody waited to see what came of that.
        is_its_own = event.actor == self._me_key or event.script.startswith("list_")
        if name in self.take.watched or not is_its_own:
            return
        self.take.watched.add(name)
        if name not in self._known and (row := self.cast.rows.get(name)):
            self._extend(event.ms + horizons.after_ms(self.cast, row))
            self._allow_travel(self._deadline_ms)

    def _allow_travel(self, now_ms: int) -> None:
        waiting = (
            name for name in horizons.waiting_on_travel(self.cast) if name not in self._known
        )
        unfired = any(name not in self.take.fired for name in waiting)
        self._travel_until_ms = now_ms + horizons.TRAVEL_MS if unfired else 0

    def _extend(self, deadline_ms: int) -> None:
        self._deadline_ms = max(self._deadline_ms, min(deadline_ms, horizons.SCENE_MS))

    # Who is who

    def _placed_key(self, actors: dict[str, ActorSpec]) -> str:
        cast = self.cast
        for key, spec in actors.items():
            if spec.template == cast.template_key and (
                cast.lead == cast.entry or spec.guid == cast.lead.id
            ):
                return key
        return ""

    def _prepare(self) -> None:
        if self._player_key not in self.world.actors:
            return
        self._toughen(self._player_key)
        if not self._me_key and self.cast.template is not None:
            self._me_key = self._spawn(self.cast.template_key, self._player, 30)
        if not self.take.scene.opening:
            self._allow_travel(0)
            self._extend(horizons.rest_ms(self.cast) * bool(self._travel_until_ms))

    def _is_there(self) -> bool:
        me = self.world.actors.get(self._me_key)
        return me is not None and me.alive and self._player_key in self.world.actors

    @property
    def _me(self) -> Actor:
        return self.world.actors[self._me_key]

    @property
    def _player(self) -> Actor:
        return self.world.actors[self._player_key]

    @property
    def _foe(self) -> Actor:
        return self.world.actors.get(self._foe_key) or self._player

    # Steps

    def _wait(self, step: Step) -> None:
        end_ms = self.world.ms + step.number
        while self.world.ms < end_ms:
            self._tick()

    def _settle(self, step: Step) -> None:
        self._deadline_ms = max(self._deadline_ms, self.world.ms + step.number)
        while self.world.ms < self._deadline_ms or self.world.ms % 500:
            self._tick()

    def _line(self, step: Step) -> None:
        self._run(step.word.format(me=self._me_key))

    def _stand(self, step: Step) -> None:
        self._place(self._foe, step.number)

    def _pull(self, step: Step) -> None:
        """A friend of players is attacked by a monster instead."""
        me, template = self._me, self.world.content.actors[self._player_key].template or "dummy"
        if me.spec.team == "enemy":
            self._place(self._player, _NEAR_YARDS)
        else:
            self._foe_key = self._spawn("dummy", me, _NEAR_YARDS)
            self._run(f'gm set {self._foe_key} team=enemy npc=true name="A monster"')
            self._toughen(self._foe_key)
        if step.number > 1 and me.spec.team == "enemy":
            second = self._spawn(template, me, _BEHIND_YARDS)
            self._run(f'gm set {second} ai=none name="Second player"')
            self._toughen(second)
            self._run(f"gm threat {me.key} {second}")
        if self._is_there():
            self._run(f"gm threat {me.key} {self._foe_key}")

    def _health(self, step: Step) -> None:
        self._set_pool(self._me, "health", step.number)

    def _mana(self, step: Step) -> None:
        self._set_pool(self._me, "mana", step.number)

    def _foe_health(self, step: Step) -> None:
        self._set_pool(self._foe, "health", step.number)

    def _foe_mana(self, step: Step) -> None:
        self._set_pool(self._foe, "mana", step.number)

    def _aura(self, step: Step) -> None:
        self._give_aura(self._me, step)

    def _foe_aura(self, step: Step) -> None:
        self._give_aura(self._foe, step)

    def _item(self, step: Step) -> None:
        items = [*self._player.items, *[step.number] * min(int(step.word), 100)]
        self._run(f"gm set {self._player_key} items=[{','.join(map(str, items))}]")

    def _flag(self, step: Step) -> None:
        flags = ",".join(f'"{each}"' for each in sorted({*self._player.flags, step.word}))
        self._run(f"gm set {self._player_key} flags=[{flags}]")

    def _quest(self, step: Step) -> None:
        if (key := f"quest_{step.number}") in self.world.content.quests:
            self._run(f"gm quest {self._player_key} {key} {step.word}")

    def _friend(self, step: Step) -> None:
        key = self._spawn(self.cast.template_key, self._me, 2)
        if key in self.world.actors:
            self._run(f"gm threat {key} {self._foe_key}")
            self._run(f"gm aura {key} stun 0s")
        if key in self.world.actors:
            self._set_pool(self.world.actors[key], "health", 1)

    def _cast(self, step: Step) -> None:
        spells = self.world.content.spells
        slow = (key for key in self._player.spec.spells if spells[key].cast_ms)
        spell = next((key for key in slow if spells[key].target in ("friend", "self")), None)
        for _ in range(step.number // _CAST_MS if spell else 0):
            self._run(f"cast {spell}")
            self._wait(Step("wait", _CAST_MS))

    def _die(self, step: Step) -> None:
        if step.word == "foe":
            end_ms = self.world.ms + _LAST_BLOW_MS
            while self._foe.alive and self._foe.threat and self.world.ms < end_ms:
                self._tick()
        me = self.world.actors.get(self._me_key)
        everyone = list(self.world.actors.values())
        doomed = [me]
        if step.word == "foe":
            doomed = [each for each in everyone if me and each in me.threat]
        elif step.word == "summons":
            doomed = [each for each in everyone if me and each.summoner is me]
        for each in doomed:
            if each and each.alive and not each.spec.object and each.key in self.world.actors:
                self._run(f"gm kill {each.key}")

    def _use(self, step: Step) -> None:
        self._place(self._player, 2)
        self._follows = True
        if self._is_there():
            self._run(f"use {self._me_key}")

    def _choose(self, step: Step) -> None:
        if (menu := self._menu) and step.number in menu.codes:
            label = menu.options[menu.codes.index(step.number)]
            is_clear = menu.options.count(label) == 1 and label.strip() and not label.isdigit()
            self._run(f"choose {quote(label) if is_clear else step.number}")

    def _accept(self, step: Step) -> None:
        self._use(step)
        key = f"quest_{step.number}"
        for verb in ("quest", _QUEST_BUTTONS[step.action]):
            self._choose(Step("choose", code_for(verb, key)))

    _hand_in = _accept

    # Lines

    def _tick(self) -> None:
        self._runner.tick()
        self._waited_ms += TICK_MS
        if self.world.ms % _LOOK_MS == 0 and self.world.ms < self._travel_until_ms:
            self._escort()

    def _escort(self) -> None:
        """Do what a player who goes along would: keep up, and kill whatever attacks it."""
        if not (self._follows and self._is_there() and self._player.alive):
            return
        me, player = self._me, self._player
        yards = math.dist(me.at, player.at) * float(me.place.spec.yards_per_field)
        if me.map == player.map and yards > _FOLLOW_YARDS:
            self._place(player, _BEHIND_YARDS)
        attackers = [each for each in me.threat if each.spec.npc]
        for each in attackers if self._was_attacked else ():
            if each.alive and each.key in self.world.actors:
                self.take.cues.append((len(self.take.events), self.world.ms, _HELPED))
                self._run(f"gm kill {each.key}")
        self._was_attacked = bool(attackers)
        if attackers:
            self._extend(self.world.ms + 3 * _LOOK_MS)

    def _run(self, line: str) -> None:
        self._write_wait()
        self.take.lines.append(line)
        self._runner.run_all(self._runner.parser.parse_all([(len(self.take.lines), line)]))

    def _write_wait(self) -> None:
        if self._waited_ms:
            self.take.lines.append(f"wait {text.duration(self._waited_ms)}")
        self._waited_ms = 0

    def _place(self, actor: Actor, yards: int) -> None:
        if actor.alive:
            x, y = self._field_by(self._me, yards)
            elsewhere = f" {self._me.map}" if self._me.map != actor.map else ""
            self._run(f"gm place {actor.key} {x} {y}{elsewhere}")

    def _spawn(self, template: str, beside: Actor, yards: int) -> str:
        x, y = self._field_by(beside, yards)
        before = set(self.world.actors)
        self._run(f"gm spawn {template} {x} {y} {beside.map}")
        new = (key for key, each in self.world.actors.items() if each.template == template)
        return next((key for key in new if key not in before), "")

    def _field_by(self, actor: Actor, yards: int) -> Point:
        """To the north, where there is room: a player faces that way, so it is behind them."""
        grid = actor.place.grid
        fields = round(yards / float(grid.yards_per_field))
        x, y = actor.at
        around = [(x, y - fields), (x - fields, y), (x + fields, y), (x, y + fields)]
        return next(filter(grid.walkable, around), actor.at)

    def _toughen(self, key: str) -> None:
        self._run(f"gm set {key} max_health={_ENDLESS_HEALTH} health={_ENDLESS_HEALTH}")

    def _set_pool(self, actor: Actor, pool: str, share_pct: int) -> None:
        most = getattr(actor.spec, f"max_{pool}")
        if most and actor.alive:
            self._run(f"gm set {actor.key} {pool}={max(math.ceil(most * share_pct / 100), 1)}")

    def _give_aura(self, actor: Actor, step: Step) -> None:
        key = step.word or f"spell_{step.number}"
        if key in self.world.content.auras and actor.alive:
            self._run(f"gm aura {actor.key} {key} 0s")
