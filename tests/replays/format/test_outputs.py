import json
from pathlib import Path

import pytest

from tests.command import drypull
from tests.replays.making import record

WRITERS = [
    "verify a.replay --junit OUT",
    "run --script a.play --force --record OUT",
    "serve cell.toml --force --record OUT",
    "dump a.replay --script --force -o OUT",
    "import sql boss.sql --creature 1 --force -o OUT",
]
OTHERS = {"boss.sql": "SELECT 1;", "frames.xml": "<Ui/>", "notes": "mine", "my.lua": "x = 1"}


@pytest.fixture
def files(project):
    record("a.replay")
    for name, text in (*OTHERS.items(), ("a.play", "scenario cell.toml\nexpect spawned")):
        Path(name).write_text(text, encoding="utf-8")
    return lambda: {path: path.read_bytes() for path in project.iterdir()}


@pytest.mark.parametrize("command", WRITERS)
def test_no_flag_overwrites_a_file_of_another_kind(files, command):
    before = files()
    for name in (*OTHERS, *["cell.toml"] * ("import" not in command)):
        result = drypull(*command.replace("OUT", name).split())
        assert result.status == 2 and "never overwritten" in result.err
    assert files() == before


@pytest.mark.parametrize(
    ("link", "command"),
    [
        ("x.replay", "keep a.replay x.replay --force"),
        ("x.replay", "run --script a.play --record x.replay --force"),
        ("x.svg", "export a.replay x.svg --force"),
        ("sweep.play", "sweep cell.toml --seeds 1 --within 1s -j 1 --out . --force"),
    ],
)
def test_nor_through_a_link(files, link, command):
    Path(link).symlink_to("cell.toml")
    before = Path("cell.toml").read_bytes()
    assert drypull(*command.split()).status == 2
    assert Path("cell.toml").read_bytes() == before


def test_a_sweep_does_not_overwrite_its_own_script(files):
    before = Path("a.play").rename("sweep.play").read_bytes()
    flags = "--script sweep.play --seeds 1 -j 1 --out . --force"
    assert drypull("sweep", *flags.split()).status == 2
    assert Path("sweep.play").read_bytes() == before


def test_a_report_replaces_the_last_one_under_any_name(files):
    for _ in range(2):
        assert drypull("verify", "a.replay", "--junit", "report").status == 0


def test_json_escapes_what_a_terminal_would_obey(project):
    said = "a\x9b31m\x7f\u202e"
    record("a.replay", f'as tank say "{said}"\n', "cell.toml", "--set", 'title="\\u009b"')
    out = drypull("dump", "a.replay", "--json").out
    assert out.isascii() and "\x7f" not in out
    assert json.loads(out.splitlines()[-1])["text"] == said
    header = drypull("dump", "a.replay", "--header").out
    assert "\x9b" not in header and json.loads(header)["content"]["title"] == "\x9b"
