"""The event's states.

eggs ─► falling ─► battle ─► closed ─► ended ─► resting ─► eggs
                      └── Selupan dies ──┘
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from drypull_core.engine.actor import Actor
from drypull_core.plugins.raklion.nest import Nest
from drypull_core.plugins.raklion.settings import BOSS, EGG, RaklionSettings
from drypull_core.rules.basics import display, outcome
from drypull_core.rules.combat import lifecycle
from drypull_core.support.limits import TICK_MS, whole_ticks

if TYPE_CHECKING:
    from drypull_core.engine.plugin import Plugin
    from drypull_core.engine.timers import Timer


class _Stage(NamedTuple):
    """What one state is like."""

    text: str = ""
    closed: bool = False
    lasts: str | None = None
    """The setting that gives its length."""


_STAGES = {
    "off": _Stage(),
    "eggs": _Stage(),
    "falling": _Stage("until Selupan falls", lasts="fall_after_ms"),
    "battle": _Stage("until the gate closes", lasts="close_after_ms"),
    "closed": _Stage("nobody may enter", closed=True),
    "ended": _Stage("until the rest are sent out", closed=True, lasts="send_out_after_ms"),
    "resting": _Stage("until the hatchery reopens", closed=True, lasts="reopen_after_ms"),
}


class Hatchery:
    """The event. `on_arrival` is told of each Selupan whom it brings in."""

    def __init__(
        self, plugin: Plugin[RaklionSettings], on_arrival: Callable[[Actor], None]
    ) -> None:
        self._plugin = plugin
        self._world = plugin.world
        self._on_arrival = on_arrival
        self.nest = Nest(plugin)
        self.state = "off"
        self._held = False
        """`gm raklion state closed` is in force, and nothing moves the event on."""
        self._since_ms = 0
        self._timer: Timer | None = None
        self._eggs_left = 0
        self._boss: Actor | None = None
        self._boss_is_ours = False

    @property
    def is_closed(self) -> bool:
        """Whether nobody may enter."""
        return _STAGES[self.state].closed

    def start(self) -> None:
        """Take up the first state, with whatever eggs the scenario has placed."""
        has_eggs = bool(self.nest.living(EGG))
        first = self._plugin.settings.first_state or ("eggs" if has_eggs else "off")
        if first == "eggs" and has_eggs:
            self._await_eggs()
        else:
            self.jump(first)

    def jump(self, state: str) -> None:
        """Go straight to `off`, `eggs`, `battle` or `closed`."""
        self._held = state == "closed"
        if state == "eggs":
            self._open()
        elif state == "battle":
            self._begin_battle()
        else:
            if state == "off":
                self._dismiss_boss()
            self._enter(state)

    def on_death(self, actor: Actor) -> None:
        """Count the eggs, and settle a battle that this death decides."""
        if actor is self._boss:
            outcome.decide(self._world, "won")
            if not self._held:
                self._end_battle(f"{actor.name} is dead. The hatchery is closed.")
        elif not actor.spec.npc and self.state != "off" and not self._held:
            players = (each for each in self._world.actors.values() if not each.spec.npc)
            if not any(each.alive for each in players):
                outcome.decide(self._world, "lost")
        self.look_again()

    def look_again(self) -> None:
        """Move on if the eggs are gone, Selupan has left, or the closed hatchery is empty."""
        if self.state == "eggs":
            self._count_eggs()
        elif self.state in ("battle", "closed") and not self._held:
            if self._boss is None or self._world.actors.get(self._boss.key) is not self._boss:
                self._end_battle("Selupan is gone. The hatchery is closed.")
            elif self.state == "closed" and self._boss.alive and not self._anyone_inside():
                outcome.decide(self._world, "lost")
                self._end_battle("Nobody is left in the hatchery. Selupan withdraws.")

    def show(self) -> None:
        """Set the countdown from the settings as they are now, and put the state on the screen."""
        world, stage, ends_ms = self._world, _STAGES[self.state], None
        if self._timer is not None:
            self._timer.cancel()
        if stage.lasts is not None:
            due_ms = self._since_ms + whole_ticks(getattr(self._plugin.settings, stage.lasts))
            ends_ms = max(due_ms, world.ms + TICK_MS)
            self._timer = world.after(ends_ms - world.ms, self._on_time)
        text = f"{self._eggs_left} left" if self.state == "eggs" else stage.text
        gates = self.nest.entrances() if stage.closed else []
        display.show_state(world, "raklion", "Raklion", self.state, text, ends_ms, gates)

    def _enter(self, state: str) -> None:
        # The wait to reopen runs from the end of the battle, as the wait to send out does.
        if state != "resting":
            self._since_ms = self._world.ms
        self.state = state
        self.show()

    def _on_time(self) -> None:
        if self.state == "falling":
            self._begin_battle()
        elif self.state == "battle":
            self._enter("closed")
            self._tell("The Hatchery Gate closes.")
            self.look_again()
        elif self.state == "ended":
            self.nest.send_out()
            self._enter("resting")
        else:
            self._open()
            self._tell("The hatchery is open again.")

    def _open(self) -> None:
        self._dismiss_boss()
        self.nest.lay_eggs()
        self._await_eggs()

    def _await_eggs(self) -> None:
        self._eggs_left = len(self.nest.living(EGG))
        self._enter("eggs")
        self._count_eggs()

    def _count_eggs(self) -> None:
        settings = self._plugin.settings
        before, self._eggs_left = self._eggs_left, len(self.nest.living(EGG))
        if not self._eggs_left:
            self._enter("falling")
            # A tick later, so that whatever else reacts to the last egg's death still finds it.
            self._world.after(0, self._sweep_shells)
            if not self.nest.living(BOSS):
                where = self.nest.place.key, self.nest.landing()
                wait_ms, radius = settings.fall_after_ms, settings.fall_radius
                display.show_visual(self._world, "shadow", where, wait_ms, radius)
        elif self._eggs_left != before:
            self.show()
            if self._eggs_left <= settings.egg_notice < before:
                self._tell(f"Spider eggs left: {self._eggs_left}. Something stirs overhead.")

    def _sweep_shells(self) -> None:
        if self.state == "falling":
            self.nest.clear_eggs()

    def _begin_battle(self) -> None:
        """Start the clock, with a Selupan who is there already or one who falls now."""
        self.nest.clear_eggs()
        self._enter("battle")
        if present := self.nest.living(BOSS):
            self._boss_is_ours = self._boss_is_ours and present[0] is self._boss
            self._boss = present[0]
            return
        self._boss, self._boss_is_ours = self.nest.bring_selupan(), True
        if self._boss is not None:
            self._tell(f"{self._boss.name} falls into the hatchery!")
            self._on_arrival(self._boss)

    def _end_battle(self, text: str) -> None:
        boss, self._boss = self._boss, None
        if boss is not None:
            self.nest.dismiss_summons(boss)
            if boss.alive:
                lifecycle.despawn(self._world, boss)
        self._enter("ended")
        self._tell(text)

    def _dismiss_boss(self) -> None:
        """Take away the event's Selupan, and any dead one. One placed by hand stays."""
        bodies = [e for e in self.nest.everyone() if e.template == BOSS and not e.alive]
        ours = [self._boss] if self._boss is not None and self._boss_is_ours else []
        self._boss = None
        for each in (*ours, *bodies):
            self.nest.dismiss_summons(each)
            lifecycle.despawn(self._world, each)

    def _anyone_inside(self) -> bool:
        return any(each.alive for each in self.nest.players())

    def _tell(self, text: str) -> None:
        display.message(self._world, None, text)
