"""Carrying out what a client asks for."""

from __future__ import annotations

from drypull_core import VERSION
from drypull_core.script.steps import Wait, WaitFor
from drypull_core.support import limits, text
from drypull_core.support.errors import BadInput, DrypullError, short_path
from drypull_replays.format.index import is_wait
from drypull_replays.format.writer import CannotRecord
from drypull_replays.reader import Replay
from drypull_sessions import wire
from drypull_sessions.server.rerun import Goal
from drypull_sessions.server.seats import Forbidden, Seat
from drypull_sessions.server.session import Session
from drypull_sessions.server.timekeeper import Cancelled

_Result = tuple[wire.Outcome, str]
_DONE: _Result = "ok", ""


async def answer(session: Session, seat: Seat, request: wire.Request) -> wire.Reply:
    """Carry out a request, send out its events, and return the reply.

    What this raises is the end of the session: a rule has crashed, or nothing can be recorded.
    """
    try:
        if isinstance(request, wire.Unknown):
            raise BadInput(f"drypull {VERSION} has no request called {request.name!r}")
        seat.check(request)
        if isinstance(request, wire.RunLine):
            result = await _run_line(session, seat, request.text)
        else:
            result = await _steer(session, seat, request)
    except CannotRecord:
        raise
    except BadInput as error:
        result = "bad_input", str(error)
    except Forbidden as error:
        result = "forbidden", str(error)
    except Cancelled as error:
        result = "cancelled", str(error)
    session.publish()
    return wire.Reply(request.id, *result)


async def _run_line(session: Session, seat: Seat, written: str) -> _Result:
    if is_wait(written):
        await session.wait_for_rerun()
    run = session.run
    try:
        line = seat.read_line(written, run.runner.parser, run.scenario.content.player)
    except DrypullError:
        raise
    except Exception as error:
        # Checking a line can run a plugin's code. The world is untouched, so the game goes on.
        raise BadInput(f"reading the line failed: {error!r}") from error
    if line is None:
        return _DONE
    if isinstance(line.step, Wait | WaitFor):
        failure = await session.time.wait_out(line)
    else:
        failure = run.play(line)
    if failure is not None:
        return "failed", f"{failure.cause} (so it is not recorded)"
    return ("ok", f"`{line.text}` holds") if line.is_check else _DONE


async def _steer(session: Session, seat: Seat, request: wire.Request) -> _Result:
    run = session.run
    match request:
        case wire.Pause(paused):
            session.time.set_clock(paused=paused)
        case wire.Step():
            session.time.set_clock(paused=True)
            session.time.tick()
        case wire.SetSpeed(speed):
            if not wire.SPEEDS[0] <= speed <= wire.SPEEDS[-1]:
                raise BadInput(f"a speed is from {wire.SPEEDS[0]:g} to {wire.SPEEDS[-1]:g}")
            session.time.set_clock(speed=speed)
        case wire.Control(actor):
            session.switch(seat, actor)
        case wire.Restart(seed):
            if seed is not None and not 0 <= seed <= limits.SEED:
                raise BadInput(f"a seed is a whole number from 0 to {limits.SEED}")
            seed = run.seed if seed is None else seed
            scenario = session.goal.scenario
            await session.start_over(Goal("restarted", scenario, seed, 0, repeats_lines=False))
        case wire.Rewind(ms):
            if not 0 <= ms <= run.world.ms:
                raise BadInput(f"the run goes from 00:00.00 to {text.clock(run.world.ms)}")
            until_ms = ms - ms % limits.TICK_MS
            session.time.set_clock(paused=True)
            await session.start_over(Goal("rewound", session.goal.scenario, run.seed, until_ms))
        case wire.Keep(name, force):
            return "ok", _keep(session, name, force)
    return _DONE


def _keep(session: Session, name: str, force: bool) -> str:
    from drypull_replays.edit import keep  # Seldom needed, and the core should start quickly.

    if text.one_line(name) != name:
        raise BadInput("a test's name is one line of plain text")
    session.run.settle()
    try:
        dest = keep.path_for_test(name)
        if dest.is_file() and not force:
            raise BadInput("this test is already there; choose another name", dest)
        kept = keep.keep(Replay(session.run.path, settled=True), dest, seal=True, force=force)
    except (CannotRecord, OSError, RuntimeError) as error:
        # The test could not be written, but the session's own recording is unharmed.
        raise BadInput(str(error)) from None
    checks = text.counted(kept.checks, "expectation")
    caveat = "no expectation, so it can only tell you that something changed"
    return f"Saved {short_path(kept.path)} with {checks if kept.checks else caveat}"
