"""The game screen on a live session."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from drypull_core.feed.view import ActorView
from drypull_core.script.words import quote
from drypull_core.space.geometry import Point
from drypull_core.support import text as core_text
from drypull_sessions import wire
from drypull_sessions.client import Answer, Batch, Client, Update
from drypull_tui.app import DrypullApp
from drypull_tui.input.controls import Controls
from drypull_tui.input.keys import Key
from drypull_tui.input.question import Question
from drypull_tui.input.selection import Selection
from drypull_tui.panels.findings import log_findings
from drypull_tui.panels.notices import Alert, CatchingUp, Outcome
from drypull_tui.panels.script.entry import Entry
from drypull_tui.panels.script.panel import SELECTING_HINTS
from drypull_tui.panels.script.status import row_view
from drypull_tui.render.lines import Span
from drypull_tui.render.panel import Panel
from drypull_tui.screens.game import GameScreen
from drypull_tui.state.log_words import row_name
from drypull_tui.state.model import Model
from drypull_tui.widgets.action_bar import ActionBar

_REWIND_MS = 5000
_INK_OF_LEVEL = {"info": "primary", "warning": "bold warn", "error": "bold bad"}
_WELCOMES = {
    "joined": "Connected again.",
    "restarted": "Restarted with seed {seed}.",
    "rewound": "Rewound.",
    "edited": "Played again with your edit.",
}


def run_live(url: str, actor: str | None = None, addons: Sequence[str] = ()) -> wire.Goodbye | None:
    """Join a session and show it. Return why it ended, or None when the user quit."""

    async def show() -> wire.Goodbye | None:
        client = await Client.join(url, actor)
        try:
            goodbye: wire.Goodbye | None = await DrypullApp(LiveScreen(client, addons)).show()
            return goodbye
        finally:
            await client.close()

    return asyncio.run(show())


class LiveScreen(GameScreen):
    """Sends keys, clicks and lines to a session, and shows what comes back."""

    KEYS = (
        Key("up w", "walk(0, -1)", "Walk (or click a field)", "Play", "↑↓←→ wasd"),
        Key("down s", "walk(0, 1)"),
        Key("left a", "walk(-1, 0)"),
        Key("right d", "walk(1, 0)"),
        Key("f", "attack", "Fight, and give chase", "Play"),
        Key("1", "spell(0)", "Cast a spell", "Play", "1 … 0"),
        *(Key(str((slot + 1) % 10), f"spell({slot})") for slot in range(1, 10)),
        Key("`", "next_spells", "More spells, past ten", "Play"),
        Key("e", "use", "Talk, or touch", "Play"),
        Key("z", "stop", "Stop", "Play"),
        Key("c", "control_next", "Be the next in the party", "Play"),
        Key("C", "control_target", "Be the target", "Play"),
        Key(":", "command", "Type a command", "Play", ": enter"),
        Key("enter", "enter"),
        Key("i", "invite", "Invite another terminal", "Play"),
        *GameScreen.KEYS,
        Key("b", "rewind", "Back five seconds", "Time"),
        Key("R", "restart(False)", "Restart, same seed", "Time"),
        Key("N", "restart(True)", "Restart, new seed", "Time"),
        Key("/", "search", "Only rows with a word", "Log"),
    )

    def __init__(self, client: Client, addons: Sequence[str] = ()) -> None:
        super().__init__(Model(client.content, client.welcome.catalog))
        self.client = client
        self.model.addons = addons
        self._controls = Controls(self.model, self._run, lambda text: self.tell(text, "warn"))
        self._bar = ActionBar(self.model, self.prompt, self.action_spell)
        self._alert = Alert(self.model)
        self._catching_up = CatchingUp(self.model)
        self._history: list[str] | None = None
        self._selection = Selection(self.model, self._send_line)
        self.model.followers += [self._selection, self._controls]
        self._start_over()

    @property
    def _role(self) -> wire.Role:
        return self.client.welcome.role

    def on_mount(self) -> None:
        self.run_worker(self._listen())

    async def _listen(self) -> None:
        self.app.exit(await self.client.listen(self.take, self._on_drop))

    def _on_drop(self) -> None:
        self._alert.take("warning", "The connection dropped. Connecting again…")
        self.model.changed()

    def take(self, update: Update) -> None:
        """Show what the session has sent."""
        model = self.model
        match update:
            case Batch(ms, events):
                model.feed(events, ms)
            case wire.Clock(paused, speed):
                model.set_pace(paused=paused, speed=speed)
            case wire.Welcome():
                self._start_over()
                self.tell(_WELCOMES.get(update.cause, "").format(seed=update.seed), "primary")
            case wire.Seat(actor):
                model.me = actor or model.me
                self._controls.on_reset()
                self._selection.on_reset()
                self.tell(f"You are {model.actor.name}." if actor and model.actor else "Watching.")
            case wire.ContentChanged(content):
                model.content = content
            case wire.SqlNotes():
                before, model.sql = model.sql, update
                log_findings(model, after_a_save=before != wire.SqlNotes())
            case wire.Progress():
                self._catching_up.progress = update
            case wire.Notice(level, text):
                model.log.note(text, model.view.ms, _INK_OF_LEVEL[level])
                self._alert.take(level, text)
        model.changed()

    def _start_over(self) -> None:
        client, model, welcome = self.client, self.model, self.client.welcome
        followed = model.me if model.me in client.view.actors else client.content.player
        model.me, model.watching = client.actor or followed, self._role == "spectator"
        # Copied, because the client goes on folding events into its own view.
        view, content = client.view.copy(), client.content
        model.reset(
            view, client.recent, content=content, catalog=welcome.catalog, seed=welcome.seed
        )
        model.set_pace(paused=client.clock.paused, speed=client.clock.speed)

    def _watch(self, answer: Answer, line: str = "") -> None:
        """Show a request's answer when it comes."""

        def show(done: Answer) -> None:
            if done.cancelled():
                return
            reply = done.result()
            text = f"`{line}` fails: {reply.text}" if reply.outcome == "failed" else reply.text
            if text and reply.outcome != "cancelled":
                ink = "bold good" if reply.ok else "bold bad"
                self.tell(text, ink)
                if reply.outcome not in ("forbidden", "too_fast"):
                    self.model.log.selected = None
                    self.model.log.note(text, self.model.view.ms, ink)

        answer.add_done_callback(show)

    def send(self, line: str) -> None:
        # Stop any chase, whose `go to` commands would undo what the typed line sets up.
        self._controls.on_reset()
        self._run(line)

    def before_frame(self) -> None:
        if self.client.actor is not None:
            self._selection.share()

    def _run(self, line: str) -> None:
        # A key may target someone and cast on them, and addons must hear of the target first.
        self.before_frame()
        self._send_line(line)

    def _send_line(self, line: str) -> None:
        self._watch(self.client.run(line), line)
        self._pacer.await_answer()

    def set_paused(self, paused: bool) -> None:
        self._watch(self.client.pause(paused))
        if self._role == "host":
            # At once, so that a second press before the answer starts from this one.
            super().set_paused(paused)

    def set_speed(self, speed: float) -> None:
        self._watch(self.client.set_speed(speed))
        if self._role == "host":
            super().set_speed(speed)

    def step(self) -> None:
        self._watch(self.client.step())

    def keep(self, name: str) -> None:
        self._watch(self.client.keep(name))

    def run_until_fired(self, actor: ActorView, row: Entry) -> None:
        line = f"wait for row_fired actor={quote(actor.key)} script={row.script} row={row.row}"
        if (fired_ms := row_view(actor, row).fired_ms) is not None:
            # `wait for` also finds what has happened since the last command.
            line += f" ms>{fired_ms}"
        self.set_paused(True)
        self.client.run(line).add_done_callback(partial(self._tell_whether_fired, row))

    def _tell_whether_fired(self, row: Entry, answer: Answer) -> None:
        if answer.cancelled():
            return
        name, reply = row_name(row.script, row.row).capitalize(), answer.result()
        if reply.ok:
            when = core_text.clock(self.model.view.ms)
            self.tell(f"{name} fired at {when}.  enter again · space go on", "bold good")
        elif reply.outcome == "failed":
            self.tell(f"{name} did not fire in a minute of play.", "bold warn")
        elif reply.outcome != "cancelled":
            self.tell(reply.text, "bold bad")

    def status(self) -> Sequence[Span]:
        return [("watching", "muted")] if self._role == "spectator" else [("● rec", "bad")]

    def hints(self) -> Sequence[tuple[str, str]]:
        if self.model.aiming:
            return (("↑↓←→", "or the mouse aims"), ("enter", "cast"), ("esc", "cancel"))
        pause = ("space", "go on" if self.model.paused else "pause")
        if self.script.selecting:
            return (*SELECTING_HINTS, pause, ("?", "help"))
        last = (("?", "help"), ("^q", "quit"))
        if self._role == "spectator":
            return (("tab", "target"), ("c", "follow"), ("o", "ranges"), ("y", "why"), *last)
        teams = {each.team for each in self.model.here() if each.alive}
        hints = [("wasd", "walk")]
        if "enemy" in teams:
            hints.append(("f", "fight"))
        if "neutral" in teams:
            hints.append(("e", "use"))
        hints.append(("tab", "target"))
        common = [(":", "command"), ("y", "why"), ("o", "ranges"), ("Z", "zoom")]
        if self._role != "host":
            return (*hints, *common, *last)
        hosting = [("k", "keep"), ("R", "restart"), (".", "step"), ("c", "switch")]
        return (*hints, pause, *common, *hosting, *last)

    def commands(self) -> Sequence[tuple[str, str]]:
        return [(usage.form, usage.summary) for usage in self.client.welcome.usages]

    def compose_bottom(self) -> ComposeResult:
        yield self._bar

    def make_panels(self) -> list[Panel]:
        return [
            *super().make_panels(),
            self._alert,
            self._catching_up,
            Outcome(self.model, self._role == "host"),
        ]

    def ask_line(self, text: str = "") -> None:
        from drypull_tui.input import history
        from drypull_tui.input.completion import Completer

        lines = self._history = history.load() if self._history is None else self._history

        def run(line: str) -> None:
            if line:
                history.add(lines, line)
                self.send(line)

        completer = Completer(self.model, self.client.welcome.usages)
        self.prompt.open(Question(":", run, text, completer.suggest, lines))

    def _player(self) -> ActorView | None:
        """Return the actor that this seat commands, or say why there is none."""
        actor = self.model.view.actors.get(self.client.actor or "")
        if actor is None and self._role == "spectator":
            self.tell("You are watching. To play, join with --as ACTOR.", "warn")
        elif actor is None:
            self.tell("You control nobody. Press c, or target someone and press C.", "warn")
        return actor

    def click_field(self, at: Point, secondary: bool) -> None:
        if me := self.model.view.actors.get(self.client.actor or ""):
            self._controls.click(me, at, secondary)
        else:
            super().click_field(at, secondary)

    def action_walk(self, dx: int, dy: int) -> None:
        if self._role == "spectator":
            self.action_pan(2 * dx, 2 * dy)
        elif me := self._player():
            self._controls.walk(me, dx, dy)

    def action_attack(self) -> None:
        if me := self._player():
            self._controls.attack(me)

    def action_use(self) -> None:
        if me := self._player():
            self._controls.use(me)

    def action_stop(self) -> None:
        if self._player():
            self._controls.stop()

    def action_spell(self, slot: int) -> None:
        if (me := self._player()) and slot < len(spells := self._bar.spells()):
            self._controls.cast(me, spells[slot])
        self.request_frame()

    def action_next_spells(self) -> None:
        self._bar.page += 1

    def action_command(self) -> None:
        self.ask_line()

    def action_enter(self) -> None:
        if self.model.aiming:
            self._controls.fire()
        else:
            self.ask_line()

    def action_back(self) -> None:
        if self.model.aiming:
            self.model.aiming = self.model.cursor = None
        else:
            super().action_back()

    def action_control_next(self) -> None:
        actors = self.model.view.actors.values()
        party = [each for each in actors if each.team == "party" and not each.object]
        number = self.model.actor.number if self.model.actor else -1
        free = [e for e in party if e.alive and (self._role == "spectator" or not e.controlled)]
        if after := min(free, key=lambda each: (each.number <= number, each.number), default=None):
            self._become(after.key)
        else:
            self.tell("Nobody else in the party is free.", "warn")

    def action_control_target(self) -> None:
        if self.model.targeted is None:
            self.tell("First target someone: press tab, or click them.", "warn")
        else:
            self._become(self.model.targeted.key)

    def _become(self, key: str) -> None:
        if self._role == "spectator":
            self.model.me = key
        else:
            self._watch(self.client.control(key))

    def action_restart(self, reseed: bool) -> None:
        self._watch(self.client.restart(reseed))

    def action_rewind(self) -> None:
        self._watch(self.client.rewind(self.model.view.ms - _REWIND_MS))

    def action_invite(self) -> None:
        if url := self.client.welcome.invite:
            command = f"drypull join {url}"
            self.app.copy_to_clipboard(command)
            self.tell(f"{command} [--as ACTOR]", "bold primary", seconds=120)
        else:
            self.tell("Only the host can invite.", "warn")

    def action_search(self) -> None:
        def search(word: str) -> None:
            self.model.log.search, self.model.log.selected = word, None

        self.ask("Only rows with:", search)
