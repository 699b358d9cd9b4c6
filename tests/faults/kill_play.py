"""End a real `play` at random moments: `python -m tests.faults.kill_play [ROUNDS [SEED]]`.

Each round kills the core, kills the screen or closes the terminal, while commands are being typed
or while the game is still starting. Nothing that was shown may be lost, and no process left.
"""

import os
import random
import re
import signal
import sys
import tempfile
from collections import Counter

from drypull_replays import library
from drypull_replays.reader import Replay
from tests.sessions.processes import DRYPULL, Terminal, children_of, wait_gone
from tests.sessions.rig import assert_reproduces

FAULTS = ("core killed", "screen killed", "terminal closed")
SHARE_WHILE_STARTING = 0.15


def play_a_while(terminal, dice):
    terminal.read_until(b"Hamhock")
    terminal.press(":move 17 5\r" + "+" * dice.randrange(4))
    for number in range(dice.randrange(1, 25)):
        # The backslash is gone only once the world has said it.
        terminal.press(f':say "wo\\rd{number}."\r')
        terminal.idle(dice.uniform(0, 0.06))


def strike(terminal, fault, core):
    if fault == "terminal closed":
        terminal.hang_up()
        return
    os.kill(core if fault == "core killed" else terminal.pid, signal.SIGKILL)
    assert terminal.status() != 0
    wait_gone(core)
    terminal.idle(0.05)
    assert terminal.is_restored(), "the terminal is not restored"
    assert b"Traceback" not in terminal.output, terminal.output[-2000:]


def one_round(dice, fault):
    """Return how many of the commands had been shown."""
    with Terminal(*DRYPULL, "play", "stockade", "--seed", dice.randrange(1000)) as terminal:
        while not (children := children_of(terminal.pid)):
            terminal.idle(0.005)
        core = children[0][0]
        if dice.random() < SHARE_WHILE_STARTING:
            terminal.idle(dice.uniform(0, 0.7))
        else:
            play_a_while(terminal, dice)
        strike(terminal, fault, core)
        wait_gone(core)
        wait_gone(terminal.pid)
    shown = {each.decode() for each in re.findall(rb"word\d+\.", terminal.output)}
    if shown:
        replay = Replay(library.find("last"))
        assert shown <= {event.text for event in replay.events() if event.type == "said"}
        assert replay.cut == (fault == "core killed")
        assert_reproduces(replay.path)
    return len(shown)


def main(rounds=100, seed=0):
    struck, shown = Counter(), 0
    for number in range(rounds):
        dice = random.Random(f"{seed} {number}")
        fault = dice.choice(FAULTS)
        with tempfile.TemporaryDirectory() as os.environ["DRYPULL_HOME"]:
            try:
                shown += one_round(dice, fault)
            except Exception as error:
                error.add_note(f"in round {number} of seed {seed}: {fault}")
                raise
        struck[fault] += 1
    assert shown, "no command was ever shown, so nothing was tested"
    print(f"{dict(struck)}: all {shown} commands that were shown are in the replays")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
