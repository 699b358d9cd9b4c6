import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drypull_core.schema.source import builtin_scenarios
from drypull_core.support.errors import BadInput, RuleCrashed
from drypull_replays.reader import Replay
from drypull_sessions import wire
from drypull_sessions.client import Batch
from tests.arena import builtin
from tests.sessions.rig import assert_reproduces, fragile_plan, hosted, same_events, write_cell

FIGHT = ("move 16 5", "wait 3s", "attack hamhock", "wait for chain_hop", "wait 20s")
BOLT = "as hamhock cast chain_lightning tank"


async def test_the_socket_and_the_replay_carry_the_events_of_a_headless_run():
    headless = builtin("stockade", seed=7).play(*FIGHT)
    async with hosted(seed=7) as rig:
        spectator = await rig.join()
        await rig.host.play(*FIGHT)
        await spectator.catch_up()
    assert headless.all("damage")
    assert rig.host.events == spectator.events == list(rig.replay.events()) == headless.events
    assert rig.host.view == spectator.view == headless.view
    assert rig.lines == list(FIGHT)


@pytest.mark.parametrize("name", builtin_scenarios())
async def test_every_built_in_scenario_travels_over_the_socket(name):
    headless = builtin(name).play("wait 5s")
    async with hosted(name) as rig:
        await rig.host.play("wait 5s")
        late = await rig.join()
    assert same_events(rig.host.events, headless.events)
    assert rig.host.view == late.view == headless.view


async def test_a_late_client_gets_the_view_and_the_recent_events():
    async with hosted() as rig:
        await rig.host.play(*FIGHT)
        late = await rig.join()
        assert late.view == rig.host.view
        assert late.recent == rig.host.events[-2000:]
        assert late.content == rig.session.run.scenario.content
        assert "cast SPELL [TARGET]" in [usage.form for usage in late.welcome.usages]


async def test_a_command_acts_at_once_and_is_in_the_file_before_anyone_hears_of_it(tmp_path):
    in_file = []
    async with hosted(write_cell(tmp_path)) as rig:
        rig.session.join(False, None, lambda _: in_file.append(list(rig.replay.events())))
        in_file.clear()
        await rig.host.play("gm hit mage 5")
        (damage,) = rig.host.all("damage")
        assert damage.ms == rig.host.view.ms == 0
        assert damage in in_file[0]


async def test_the_running_clock_reports_quiet_ticks_and_is_recorded_as_a_wait(tmp_path):
    async with hosted(write_cell(tmp_path), paused=False) as rig:
        await rig.host.set_speed(8)
        await rig.host.until(lambda: rig.host.view.ms >= 500)
        await rig.host.pause()
        assert rig.host.clock == wire.Clock(True, 8)
        assert Batch(rig.host.view.ms, []) in rig.host.updates
    assert rig.replay.end_ms == rig.host.view.ms
    assert [line.split()[0] for line in rig.lines] == ["wait"]


async def test_a_step_is_one_tick(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.step()
        await rig.host.step()
        assert rig.host.view.ms == 100


@pytest.mark.parametrize("speed", [0, 0.2, 8.5, -1, float("nan"), float("inf")])
async def test_a_speed_out_of_range_is_refused(tmp_path, speed):
    async with hosted(write_cell(tmp_path)) as rig:
        reply = await rig.host.set_speed(speed)
        assert (reply.outcome, reply.text) == ("bad_input", "a speed is from 0.25 to 8")


async def test_a_typo_and_a_failed_check_are_answered_and_not_recorded(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        typo = await rig.host.run("attack hamhok")
        failed = await rig.host.run("expect damage")
        timed_out = await rig.host.run("wait for damage within 1s")
        await rig.host.play("expect no damage")
    assert typo.outcome == "bad_input" and "did you mean 'hamhock'" in typo.text
    assert failed.outcome == "failed" and "there was no damage event" in failed.text
    assert timed_out.outcome == "failed"
    assert rig.lines == ["wait 1s", "expect no damage"]


async def test_others_play_on_during_a_long_wait_and_a_pause_ends_it(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        player = await rig.join("mage")
        waiting = rig.host.run("wait 24h")
        await player.until(lambda: player.view.ms > 0)
        await player.play("say still here")
        assert not waiting.done()
        await rig.host.pause()
        assert (await waiting).outcome == "cancelled"
        assert [each.text for each in rig.host.all("said")] == ["still here"]
    assert_reproduces(rig.replay.path)


async def test_a_wait_for_can_be_met_by_another_clients_command(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        player = await rig.join("mage")
        waiting = rig.host.run("wait for said within 23h")
        await player.until(lambda: player.view.ms > 0)
        await player.play("say now")
        assert (await waiting).ok
    assert rig.lines[-2:] == ["as mage say now", "wait for said within 23h"]
    assert_reproduces(rig.replay.path)


async def test_a_wait_broken_off_in_the_tick_of_its_match_still_holds(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.play(BOLT)
        run = rig.session.run
        steps = run.waiting(run.runner.parser.parse("wait for cast_went"))
        with pytest.raises(StopIteration) as over:
            while True:
                next(steps)
                if any(event.type == "cast_went" for event in run.recent):
                    run.play_text("say too late")
    assert over.value.value is None


async def test_joining_and_leaving_take_an_actor_from_its_ai_and_give_it_back():
    async with hosted() as rig:
        player = await rig.join("Priest")
        assert (player.welcome.role, player.actor, player.welcome.invite) == (
            "player",
            "priest",
            None,
        )
        await player.play("move 4 4")
        await player.close()
        await rig.host.until(lambda: "A player (priest) has left" in rig.host.notices())
        assert not rig.host.view.actors["priest"].controlled
    assert rig.lines == ["control priest", "as priest move 4 4", "release priest"]


async def test_the_host_switches_actor_but_not_to_a_players():
    async with hosted() as rig:
        await rig.join("mage")
        assert (await rig.host.control("mage")).text == "someone else is playing mage"
        assert (await rig.host.control("priest")).ok
        assert rig.host.actor == "priest"
        await rig.host.play("stop", "as tank stop")
    switch = ["release tank", "control priest"]
    assert rig.lines == ["control mage", *switch, "as priest stop", "as tank stop"]


async def test_gm_config_sends_the_new_content(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.play("gm config rules.gcd_ms=700")
        assert rig.host.content.rules.gcd_ms == 700


async def test_a_restart_keeps_the_seats_and_the_earlier_recording(tmp_path):
    async with hosted(record=str(tmp_path / "pull.replay"), seed=5) as rig:
        player = await rig.join("mage")
        await rig.host.control("priest")
        await rig.host.play("gm kill hamhock", "wait 1s")
        await rig.host.restart()
        await player.catch_up()
        for guest in (rig.host, player):
            assert (guest.welcome.cause, guest.welcome.seed, guest.view.ms) == ("restarted", 5, 0)
            assert guest.view.actors["hamhock"].alive
            assert [k for k, each in guest.view.actors.items() if each.controlled] == [
                "priest",
                "mage",
            ]
        await rig.host.restart(reseed=True)
        assert rig.host.welcome.seed != 5
    paths = rig.session.recordings
    assert [path.name for path in paths] == ["pull.replay", "pull-2.replay", "pull-3.replay"]
    assert Replay(paths[0]).end_ms == 1000
    for path in paths:
        assert_reproduces(path)


async def test_a_seat_whose_actor_is_gone_after_a_restart_watches(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.play("gm spawn dummy 6 0", "gm spawn dummy 7 0")
        player = await rig.join("dummy_1")
        await rig.host.control("dummy_2")
        await rig.host.restart()
        await player.catch_up()
        assert (player.welcome.role, player.actor, rig.host.actor) == ("spectator", None, "tank")


async def test_a_rewind_lands_on_the_view_of_that_moment_and_pauses():
    then = builtin("stockade").play(*FIGHT[:2], "attack hamhock", "wait 1s")
    async with hosted() as rig:
        await rig.host.play(*FIGHT)
        assert (await rig.host.rewind(10**7)).outcome == "bad_input"
        await rig.host.pause(False)
        await rig.host.rewind(4020)
        assert (rig.host.welcome.cause, rig.host.clock.paused) == ("rewound", True)
        assert rig.host.view == then.view
    assert_reproduces(rig.replay.path)


async def test_a_branch_carries_on_from_a_moment_with_the_actor_last_played():
    async with hosted(seed=3) as first:
        await first.host.control("priest")
        await first.host.play("wait 1s", "gm hit mage 7", "wait 1s", "gm kill mage")
    origin = str(first.replay.path)
    async with hosted(None, from_replay=origin, at_ms=1500, seed=None) as rig:
        assert (rig.host.welcome.seed, rig.host.view.ms, rig.host.actor) == (3, 1500, "priest")
        assert same_events(rig.host.events, [e for e in first.host.events if e.ms <= 1500])
    assert rig.lines[-2:] == ["gm hit mage 7", "wait 500ms"]
    with pytest.raises(BadInput, match=r"it ends at 00:02\.00, before 00:09\.00"):
        async with hosted(None, from_replay=origin, at_ms=9000):
            pass


async def test_keep_saves_the_run_so_far_as_a_test_and_play_goes_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.play(BOLT, "wait for cast_went", "expect damage target=mage amount=810")
        await rig.host.step()
        saved, again = await rig.host.keep("bolt"), await rig.host.keep("bolt")
        kept_ms = rig.host.view.ms
        assert (await rig.host.keep(" ")).outcome == "bad_input"
        assert (await rig.host.keep("cell.toml/inside")).outcome == "bad_input"
        await rig.host.play("wait 1s")
    assert saved.ok and "bolt.replay" in saved.text
    assert again.outcome == "bad_input" and "already there" in again.text
    kept = Replay(tmp_path / "tests" / "bolt.replay")
    assert (kept.cut, kept.end_ms, rig.replay.end_ms) == (False, kept_ms, kept_ms + 1000)
    assert_reproduces(kept.path)


async def test_a_rule_that_raises_ends_the_session_and_names_the_saved_replay(tmp_path):
    async with hosted(**fragile_plan(tmp_path)) as rig:
        await rig.host.play("gm fuse 1s")
        assert (await rig.host.run("wait 5s")).outcome == "cancelled"
        goodbye = await rig.host.listening
    assert isinstance(rig.session.error, RuleCrashed)
    assert goodbye.reason == "crashed"
    assert "ZeroDivisionError" in goodbye.text and rig.replay.path.name in goodbye.text
    assert not rig.replay.cut
    assert rig.lines == ["gm fuse 1s", "wait 1s"]


async def test_the_clock_stops_at_the_limit_of_a_run(tmp_path, monkeypatch):
    monkeypatch.setattr("drypull_core.support.limits.RUN_MS", 1000)
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.play("wait 900ms")
        assert "24 game hours" in (await rig.host.run("wait 200ms")).text
        await rig.host.pause(False)
        await rig.host.until(lambda: rig.host.notices("warning"))
        assert (rig.host.view.ms, rig.host.clock.paused) == (1000, True)


_LINES = (
    "move 16 5", "attack hamhock", "wait 700ms", "wait 3s", "wait for damage within 2s", "mark",
    "expect damage", "expect no damage", "gm kill mage", "gm despawn priest", "gm spawn guard 7 5",
)  # fmt: skip
_REQUESTS = st.one_of(
    st.sampled_from(_LINES).map(wire.RunLine),
    st.sampled_from(_LINES).map(wire.RunLine),
    st.sampled_from([wire.Step(), wire.Restart(), wire.Rewind(0), wire.Rewind(800)]),
    st.sampled_from([None, "tank", "priest", "guard_1"]).map(wire.Control),
)


@settings(max_examples=15)
@given(st.lists(_REQUESTS, min_size=6, max_size=14))
def test_whatever_is_asked_the_client_agrees_with_the_world_and_every_replay_verifies(requests):
    async def play():
        async with hosted() as rig:
            for request in requests:
                await rig.host.ask(request)
                assert rig.host.view == rig.session.run.world.view()
        return rig.session

    session = asyncio.run(play())
    assert session.error is None
    for path in session.recordings:
        assert_reproduces(path)


async def test_a_test_kept_right_after_a_wait_for_still_holds_it(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.play("as hamhock cast chain_lightning tank", "wait for cast_went")
        assert (await rig.host.keep(str(tmp_path / "kept"))).ok
    assert Replay(tmp_path / "kept.replay").lines()[-1].text == "wait for cast_went"


async def test_a_name_that_another_session_has_just_taken_is_passed_over(tmp_path, monkeypatch):
    taken, free = tmp_path / "taken.replay", tmp_path / "free.replay"
    taken.write_bytes(b"theirs")
    names = iter([taken, free])
    monkeypatch.setattr("drypull_replays.library.new_recording", lambda _: next(names))
    async with hosted() as rig:
        assert rig.session.recordings == [free]
    assert taken.read_bytes() == b"theirs"
