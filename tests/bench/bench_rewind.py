"""Going back five seconds, and saving an edit, half an hour into `raid`, as a client sees them."""

import asyncio
import statistics
import time

from drypull_sessions import wire
from drypull_sessions.client import Client
from drypull_sessions.plan import Plan
from drypull_sessions.process.parent import CoreProcess
from tests.bench import Row
from tests.sessions.rig import Guest

REWINDS = 8


def content(health):
    return f'include = ["raid"]\n[actors.knight_1]\nmax_health = {health}\n'


async def seconds(answer):
    start = time.perf_counter()
    assert (await answer).ok
    return time.perf_counter() - start


async def rewind_seconds(host, minutes):
    """Go back from several moments, since the cost depends on how old the last checkpoint is."""
    await host.play(f"wait {minutes * 60_000 - host.view.ms}ms")
    timings = []
    for _ in range(REWINDS):
        timings.append(await seconds(host.rewind(host.view.ms - 5000)))
        await host.play("wait 6250ms")
    return timings


def progress_of(host):
    return [each for each in host.updates if isinstance(each, wire.Progress)]


async def measure(file):
    with CoreProcess(Plan(str(file), seed=1, paused=True)) as core:
        host = Guest(await Client.join(core.wait_ready()))
        await host.play("release knight_1")
        early, late = await rewind_seconds(host, 1), await rewind_seconds(host, 30)
        await host.play("expect actor selupan alive=true in_combat=true")
        host.updates.clear()
        start = time.perf_counter()
        file.write_text(content(900_001), encoding="utf-8")
        await host.until(lambda: progress_of(host))
        shown_s, answers = time.perf_counter() - start, []
        while progress_of(host)[-1].total_ms is not None:
            answers.append(await seconds(host.pause()))
            await asyncio.sleep(0.1)
        whole_s = time.perf_counter() - start
        host.updates.clear()
        file.write_text(content(900_002), encoding="utf-8")
        await host.until(lambda: progress_of(host))
        start = time.perf_counter()
        await asyncio.to_thread(core.stop)
        quit_s = time.perf_counter() - start
        await host.listening
    assert core.report.error is None
    return early, late, shown_s, statistics.median(answers), whole_s, quit_s


def rows(folder):
    file = folder / "mine.toml"
    file.write_text(content(900_000), encoding="utf-8")
    early, late, shown_s, answer_s, whole_s, quit_s = asyncio.run(measure(file))
    usual_s, early_s = statistics.median(late), statistics.median(early)
    yield Row(
        "Going back five seconds, half an hour into `raid`",
        f"{usual_s * 1000:.0f} ms, at worst {max(late) * 1000:.0f} ms",
        f"{early_s * 1000:.0f} ms after one minute",
        "0.2 s, and at most 3 times",
        max(late) <= 0.2 and usual_s <= 3 * early_s,
    )
    yield Row(
        "A saved edit, half an hour into `raid`",
        f"progress after {shown_s * 1000:.0f} ms, answers in {answer_s * 1000:.0f} ms, "
        f"a quit in {quit_s * 1000:.0f} ms",
        f"{whole_s:.1f} s to play it all again",
        "answers within 0.1 s, the rest within 1 s",
        answer_s <= 0.1 and max(shown_s, quit_s) <= 1,
    )
