"""A file named in a `set` is found from the script or replay, wherever the command runs."""

import shutil

import pytest

from tests.command import drypull

NOTE = """
from drypull.plugin import *

class Note(Plugin):
    name = "note"
    files = ("file",)

    class Settings(Spec):
        file: str = ""
        ending: str = ""

    @classmethod
    def read_file(cls, setting, data):
        return data.decode()

    def start(self):
        message(self.world, None, self.settings.file + self.settings.ending)
"""
SCRIPT = """\
scenario ../s.toml
set plugins.note.ending=!.txt
{head}
expect message text=Hello!.txt
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "my project"
    (folder / "tests").mkdir(parents=True)
    (folder / "s.toml").write_text('plugins = ["note"]\nmaps.m.rows = "."', encoding="utf-8")
    (folder / "a note.txt").write_text("Hello", encoding="utf-8")
    (folder / "map.att").write_bytes(bytes([0, 255, 255]) + bytes(256 * 256))
    (tmp_path / "note.py").write_text(NOTE, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.mark.parametrize("in_head", [True, False])
def test_a_replay_whose_sets_name_files_verifies_after_a_move(project, in_head):
    start = "../" if in_head else "my project/"
    sets = [f'plugins.note.file="{start}a note.txt"', f'maps.m.terrain="{start}map.att"']
    head = "\n".join(f"set {each}" for each in sets) if in_head else ""
    flags = [] if in_head else [word for each in sets for word in ("--set", each)]
    script, replay = project / "tests/a.play", project / "a.replay"
    script.write_text(SCRIPT.format(head=head), encoding="utf-8")
    ran = drypull("run", "--script", script, "--plugin", "note.py", "--record", replay, *flags)
    assert (ran.status, ran.err) == (0, "Checks passed: 1.\n")
    assert drypull("keep", replay, project / "tests").status == 0
    assert str(project) not in drypull("dump", replay, "--header").out
    shutil.move(project, "moved")
    verified = drypull("verify", "moved/tests/a.replay", "--plugin", "note.py")
    assert verified.status == 0, verified
