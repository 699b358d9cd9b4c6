"""A live game: one run at a time, its clock, and the clients who follow it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import msgspec

from drypull_core import VERSION
from drypull_core.engine.scenario import Scenario
from drypull_core.feed import codec
from drypull_core.feed.events.base import Event
from drypull_core.script.names import one_of
from drypull_core.support import limits
from drypull_core.support.errors import BadInput, DrypullError, RuleCrashed
from drypull_replays import library
from drypull_sessions import wire
from drypull_sessions.plan import Plan
from drypull_sessions.server.recordings import Recordings
from drypull_sessions.server.rerun import Goal, Rerun
from drypull_sessions.server.run import Run
from drypull_sessions.server.seats import Seat
from drypull_sessions.server.timekeeper import Cancelled, Timekeeper
from drypull_sessions.sql_notes import sql_notes


class Session:
    """Knows nothing of sockets: a client is a `Seat`, which takes frames."""

    def __init__(self, plan: Plan, run: Run, recordings: Recordings) -> None:
        self.plan = plan
        self.run = run
        self.seats: list[Seat] = []
        self.rerun: Rerun | None = None
        self._rerun_over = asyncio.Event()
        self.time = Timekeeper(self, plan.paused)
        self.invite: str | None = None
        self.goodbye: wire.Goodbye | None = None
        """Set once the session is over."""
        self.error: DrypullError | None = None
        self.on_notice: Callable[[wire.Notice], object] = id
        self.on_events: Callable[[list[Event]], object] = id
        self.greeting: list[wire.Notice] = []
        """What the first host to join is told."""
        self._sql_notes = sql_notes(run.scenario)
        self._recordings = recordings
        self._ended = asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._sent_ms, self._sent_content = run.world.ms, run.world.content

    @property
    def recordings(self) -> list[Path]:
        """Every replay that the session has begun, the current one last."""
        return self._recordings.paths

    def watch_recordings(self, watcher: Callable[[Path], object]) -> None:
        """Call `watcher` with the current replay's path, and with each later one."""
        self._recordings.on_begun = watcher
        watcher(self.run.path)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run `work` until the session ends. If it raises, that ends the session."""
        task = asyncio.create_task(self._guarded(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        # A task that is cancelled before it starts would leave `work` never awaited.
        task.add_done_callback(lambda _: work.close())
        if self.goodbye is not None:
            task.cancel()
        return task

    async def wait_ended(self) -> None:
        """Return once the session is over."""
        await self._ended.wait()

    def end(self, error: DrypullError | None = None) -> None:
        """Finish the replay and stop all work. The clients are then sent `goodbye`."""
        if self.goodbye is not None:
            return
        self.cancel_rerun()
        try:
            self.run.close()
        except BadInput as failed:
            error = error or failed
        else:
            error = self.run.naming_replay(error) if isinstance(error, RuleCrashed) else error
        # Again, so that `last` is this session, and not a script that was recorded meanwhile.
        library.remember(self.run.path)
        self.error = error
        ended = wire.Goodbye("ended", "the host has ended the session")
        self.goodbye = ended if error is None else wire.Goodbye("crashed", str(error))
        self._ended.set()
        for task in self._tasks:
            task.cancel()

    def join(self, is_host: bool, actor: str | None, deliver: Callable[[bytes], object]) -> Seat:
        """Seat a client and welcome it. Raises `BadInput` when there is no seat."""
        if len(self.seats) >= limits.CLIENTS:
            raise BadInput(f"the session is at its limit of {limits.CLIENTS} clients")
        if actor is not None:
            actor = self._free_actor(actor)
        elif is_host:
            actor = self._free_player()
        seat = Seat("host" if is_host else "player" if actor else "spectator", actor, deliver)
        self._set_controlled(actor, True)
        self.publish()
        self.notify("info", f"{self._describe(seat)} has joined")
        self.seats.append(seat)
        seat.send(self._welcome(seat, "joined"))
        if self._sql_notes != wire.SqlNotes():
            seat.send(self._sql_notes)
        if is_host:
            while self.greeting:
                seat.send(self.greeting.pop(0))
            self.time.hold(False)
        return seat

    def leave(self, seat: Seat) -> None:
        """Give the client's actor back to its AI. A host who is alone is only quitting."""
        self.seats.remove(seat)
        if self.goodbye is None:
            if self.seats or seat.role != "host":
                self._set_controlled(seat.actor, False)
            self.publish()
            self.notify("info", f"{self._describe(seat)} has left")

    def switch(self, seat: Seat, actor: str | None) -> None:
        """Release a seat's actor, and give it another."""
        actor = None if actor is None else self._free_actor(actor, seat)
        if actor != seat.actor:
            self._set_controlled(seat.actor, False)
        self._set_controlled(actor, True)
        seat.actor = actor
        self.publish()
        seat.send(wire.Seat(actor))

    def publish(self) -> None:
        """Put what has happened in the replay, and then send it to every client."""
        events, world = self.run.take_events(), self.run.world
        if world.content is not self._sent_content:
            self.broadcast(wire.ContentChanged(world.content))
        if events or world.ms != self._sent_ms:
            self.broadcast(wire.Events(world.ms, _packed(events)))
            self.on_events(events)
        self._sent_ms, self._sent_content = world.ms, world.content

    def notify(self, level: wire.Level, text: str) -> None:
        """Tell everyone something."""
        notice = wire.Notice(level, text)
        self.broadcast(notice)
        self.on_notice(notice)

    def note_sql(self, scenario: Scenario) -> None:
        """Tell everyone a save's lines and findings, even if the content is the same."""
        before, self._sql_notes = self._sql_notes, sql_notes(scenario)
        if before != wire.SqlNotes() or self._sql_notes != wire.SqlNotes():
            self.broadcast(self._sql_notes)

    def broadcast(self, message: wire.Message) -> None:
        """Send one frame to every client."""
        frame = wire.encode(message)
        for seat in self.seats:
            seat.deliver(frame)

    @property
    def goal(self) -> Goal:
        """What the session is playing, or will be once the re-run under way is over."""
        if self.rerun is not None:
            return self.rerun.goal
        return Goal("edited", self.run.scenario, self.run.seed)

    async def start_over(self, goal: Goal) -> None:
        """Go on in a new world and a new recording. Requests are answered while it catches up.

        Raises `Cancelled` when a newer goal takes its place. That or `BadInput` leaves the old run.
        """
        self.cancel_rerun()
        self.time.cancel_wait()
        rerun = None
        try:
            rerun = Rerun(goal, self.run, self._recordings)
            self._set_rerun(rerun)
            while not rerun.advance():
                if (progress := rerun.progress()) is not None:
                    self.broadcast(progress)
                await asyncio.sleep(0)
                if self.rerun is not rerun:
                    raise Cancelled("a newer save or request took its place")
        except (BadInput, RuleCrashed) as error:
            self._set_rerun(None)  # The run has dealt with its own file.
            raise BadInput(str(error)) from error
        except BaseException:
            if self.rerun is rerun:
                self.cancel_rerun()
            raise
        self._set_rerun(None)
        self._adopt(rerun.run, goal.cause)

    def cancel_rerun(self) -> None:
        """Give up the re-run that is under way, if there is one."""
        if self.rerun is not None:
            self.rerun.abandon()
            self._set_rerun(None)

    async def wait_for_rerun(self) -> None:
        """Return once no re-run is under way."""
        while self.rerun is not None:
            await self._rerun_over.wait()

    def _set_rerun(self, rerun: Rerun | None) -> None:
        if self.rerun is not None and self.rerun.has_reported:
            self.broadcast(wire.Progress(self.rerun.goal.cause, 0, None))
        self.rerun = rerun
        if rerun is None:
            self._rerun_over.set()
        else:
            self._rerun_over.clear()
        self.time.reconsider()

    def _adopt(self, new: Run, cause: wire.Cause) -> None:
        self._recordings.adopt(new)
        self.run.close()
        old, self.run = self.run, new
        self._seat_again({key for key, each in old.world.actors.items() if each.controlled})
        new.take_events()
        self._sent_ms, self._sent_content = new.world.ms, new.world.content
        for seat in self.seats:
            seat.send(self._welcome(seat, cause))

    def _seat_again(self, controlled_before: set[str]) -> None:
        actors = self.run.world.actors
        for seat in self.seats:
            if seat.actor is not None and seat.actor not in actors:
                seat.actor = None
                seat.actor = self._free_player() if seat.role == "host" else None
                seat.role = "host" if seat.role == "host" else "spectator"
        seated = {seat.actor for seat in self.seats}
        for key in list(actors):
            if key in seated or key not in controlled_before:
                self._set_controlled(key, key in seated)

    def _set_controlled(self, key: str | None, controlled: bool) -> None:
        actor = self.run.world.actors.get(key or "")
        if actor is not None and actor.controlled != controlled:
            self.run.play_text(f"{'control' if controlled else 'release'} {key}")

    def _free_actor(self, name: str, asker: Seat | None = None) -> str:
        key = one_of("actor", name, self.run.world.actors)
        if any(seat.actor == key and seat is not asker for seat in self.seats):
            raise BadInput(f"someone else is playing {key}")
        return key

    def _free_player(self) -> str | None:
        """Return whom a host plays: the player, or the one that a branched run was left with."""
        world, taken = self.run.world, {seat.actor for seat in self.seats}
        free = [key for key in (world.content.player, *world.actors) if key not in taken]
        present = [world.actors[key] for key in free if key in world.actors]
        controlled = (each.key for each in present if each.controlled)
        fallback = (each.key for each in present if each.key == world.content.player)
        return next(controlled, None) or next(fallback, None)

    def _describe(self, seat: Seat) -> str:
        return f"A {seat.role}" + (f" ({seat.actor})" if seat.actor else "")

    def _welcome(self, seat: Seat, cause: wire.Cause) -> wire.Welcome:
        run, is_host = self.run, seat.role == "host"
        return wire.Welcome(
            protocol=wire.PROTOCOL,
            version=VERSION,
            cause=cause,
            role=seat.role,
            actor=seat.actor,
            seed=run.seed,
            clock=self.time.clock,
            content=run.world.content,
            catalog=run.scenario.catalog,
            usages=tuple(wire.Usage(*each) for each in run.runner.parser.usages()),
            view=run.world.view(),
            recent=_packed(list(run.recent)),
            recording=str(run.path),
            invite=self.invite if is_host else None,
        )

    async def _guarded(self, work: Coroutine[Any, Any, Any]) -> None:
        try:
            await work
        except DrypullError as error:
            self.end(error)
        except Exception as error:
            crash = RuleCrashed(f"the session failed: {error!r}")
            crash.__cause__ = error
            self.end(crash)


def _packed(events: list[Event]) -> msgspec.Raw:
    return msgspec.Raw(codec.encode(events))
