"""A check that cannot fail draws a warning, and a sound one draws none."""

from pathlib import Path

import pytest

from tests.command import drypull
from tests.replays.making import BOLT, CORPUS, record

REFUSED = "as hamhock cast chain_lightning hamhock\nwait 3s\n"
SAID = 'say "The gate’s shut"\n'

WEAK = [
    (BOLT + "expect no damage source=dummy_11", "never an actor dummy_11"),
    (BOLT + "expect no cast_went hits~dummy_11", "never an actor dummy_11"),
    (BOLT + "expect damage target!=dummy_11", "never an actor dummy_11"),
    ("expect actor tank target!=dummy_11", "never an actor dummy_11"),
    (REFUSED + "expect no damage target=tank", "cast chain_lightning hamhock` was refused"),
    ("as tank use mage\nexpect no gossip_shown", "use mage` was refused"),
    (SAID + 'expect no said text~"the gate"', 'had text="The gate’s shut"'),
    (SAID + 'expect no said text="The gate\'s shut"', "compared exactly"),
    (BOLT + "expect no damage amount>100 amount<50", "nothing can have amount>100 amount<50"),
    (BOLT + "expect no damage amount>5 amount<6", "nothing can have"),
    (BOLT + "expect no damage amount=5 amount!=5", "nothing can have"),
    (BOLT + "expect no chain_hop factor>0.7 factor<=0.7", "nothing can have"),
    (BOLT + "expect no damage critical!=true critical!=false", "nothing can have"),
    (SAID + "expect no said text=hello text~bye", "nothing can have"),
    (BOLT + "expect no damage ms=1234", "ticks are 50ms apart"),
    (BOLT + "expect no damage ms>10s", "only reached 00:02.00"),
    (BOLT + "mark\nexpect no damage", "since `mark`"),
    (BOLT + "expect next cast_started", "not one after the `wait for`"),
    (BOLT + "expect next cast_went", "not one after the `wait for`"),
    ("expect spawned\ncvar NP_EnableSpellGoEvent 1", "did you mean 'NP_EnableSpellGoEvents'"),
    ("wait 1s", "the script has no check"),
]
SOUND = [
    REFUSED + "expect no cast_failed reason=cooldown",
    BOLT + "expect no money copper<0",
    BOLT + "expect no damage target=hamhock",
    BOLT + "expect no spawned actor=dummy_11",
    "wait 1s\nexpect no damage source=dummy_1\ngm spawn dummy 2 1",
    REFUSED + "expect cast_failed\nexpect no damage",
    REFUSED + "expect no damage\nexpect cast_failed",
    REFUSED + "expect no damage source=mage",
    REFUSED + "mark\nwait 1s\nexpect no damage",
    REFUSED + BOLT + "expect no died",
    SAID + 'expect no said text~"the wall"',
    BOLT + "expect no damage amount>5 amount<7",
    BOLT + "expect no chain_hop factor>0.7 factor<0.71",
    BOLT + "expect no damage ms<2s",
    BOLT + "expect next damage target=tank",
    BOLT + "expect next cast_went hits~mage",
    BOLT + "expect next cast_started\nexpect next damage",
    "cvar np_enablespellgoevents 1\nexpect cvar_set",
    BOLT,
]


@pytest.fixture
def pytester(pytester, monkeypatch):
    """A pytest without the plugins that cannot be nested in another."""
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:textual-snapshot -p no:asyncio")
    return pytester


def write(lines):
    Path("a.play").write_text(f"scenario cell.toml\n{lines}\n", encoding="utf-8")
    return "a.play"


@pytest.mark.parametrize(("lines", "reason"), WEAK)
def test_it_warns_with_the_line_and_fails_only_when_strict(project, lines, reason):
    path, place = write(lines), f"a.play:{lines.count(chr(10)) + 2}: "
    for command in (("verify", path), ("run", "--script", path)):
        result = drypull(*command)
        assert result.status == 0 and place in result.err and reason in result.err
    strict = drypull("verify", "--strict", path)
    assert strict.status == 1 and place in strict.out and reason in strict.out


@pytest.mark.parametrize("lines", SOUND)
def test_a_sound_check_draws_no_warning(project, lines):
    result = drypull("verify", "--strict", write(lines))
    assert (result.status, result.err) == (0, "")


def test_text_that_is_only_said_later_in_another_case_is_noticed(project):
    path = write(f'wait 1s\nexpect no said text~"the gate"\n{SAID}expect said')
    assert "a.play:3: " in drypull("verify", path).err
    assert drypull("run", "--script", path, "--strict").status == 1


def test_a_replay_needs_no_check_but_its_weak_ones_are_told(project):
    assert drypull("verify", "--strict", record("plain.replay", "wait 1s\n")).status == 0
    result = drypull("verify", record("a.replay", BOLT + "expect no damage ms=1\n"))
    assert result.status == 0 and "a.replay: 00:02.00 `expect no damage ms=1`" in result.err


def test_the_corpus_is_sound():
    assert drypull("verify", "--strict", *CORPUS.glob("*/*.play")).status == 0


def test_pytest_warns_until_the_setting_makes_it_fail(pytester):
    pytester.makefile(".play", a="scenario stockade\nwait 1s\nexpect no damage ms=1")
    pytester.makeini("[pytest]\nfilterwarnings = error")
    result = pytester.runpytest()
    result.assert_outcomes(passed=1, warnings=1)
    result.stdout.fnmatch_lines(["*a.play:3: *no tick has ms=1*"])
    pytester.runpytest("-o", "drypull_strict=true").assert_outcomes(failed=1)


def test_a_new_project_is_strict(pytester):
    assert drypull("new", pytester.path).status == 0
    pytester.runpytest().assert_outcomes(passed=2)
    Path("tests/weak.play").write_text("scenario stockade\nwait 1s\n", encoding="utf-8")
    pytester.runpytest().assert_outcomes(passed=2, failed=1)


def test_pytest_fails_a_dangling_link(pytester):
    (pytester.mkdir("tests") / "boss.replay").symlink_to("gone.replay")
    result = pytester.runpytest()
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*boss.replay: no such file*"])
