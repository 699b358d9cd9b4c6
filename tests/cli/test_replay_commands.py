import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from drypull_replays import library
from drypull_replays.edit.keep import path_for_test
from drypull_replays.reader import Replay
from tests.command import drypull
from tests.replays.making import BOLT, FACTOR, append, record


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def damage(result):
    events = map(json.loads, result.out.splitlines())
    return [each["amount"] for each in events if each["type"] == "damage"]


def test_run_prints_the_log_or_json(project):
    script = write("a.play", "scenario cell.toml\n" + BOLT)
    log = drypull("run", "--script", script).out
    assert "00:02.00  Hamhock's Chain Lightning hop 2 hits Rogue for 486\n" in log
    assert "appears at" not in log
    assert "appears at" in drypull("run", "--script", script, "--all").out
    assert damage(drypull("run", "--script", script, "--json")) == [1350, 810, 486]
    epoch = drypull("run", "--script", script, "--json", "--with", "pack:epoch")
    assert damage(epoch) == [1350, 945, 661]


def test_flags_override_the_head_of_a_script(project):
    key = "spells.chain_lightning.chain.factor"
    script = write("a.play", f"scenario stockade\nseed 5\nset {key}=0.1\n{BOLT}")
    flags = ("--set", f"{key}=0.5", "--seed", 0, "--record", "a.replay", "--json")
    assert damage(drypull("run", "cell.toml", "--script", script, *flags)) == [1350, 675, 337]
    assert Replay(Path("a.replay")).header.seed == 0


def test_a_failed_expectation_is_status_1_and_is_still_recorded(project):
    script = write("a.play", BOLT + "expect damage target=priest\n")
    result = drypull("run", "cell.toml", "--script", script, "--record", "a.replay")
    assert result.status == 1
    assert result.err.startswith("a.play:3: 00:02.00 `expect damage target=priest` failed")
    assert drypull("verify", "last").status == 1


def test_nothing_overwrites_a_replay_without_force(project):
    before = record("a.replay").read_bytes()
    record("b.replay", "wait 1s\n")
    script = write("a.play", "scenario cell.toml\nwait 2s\n")
    for command in (("run", "--script", script, "--record"), ("keep", "b.replay")):
        refused = drypull(*command, "a.replay")
        assert refused.status == 2
        assert "--force" in refused.err
    assert Path("a.replay").read_bytes() == before
    assert drypull("keep", "b.replay", "a.replay", "--force").status == 0
    assert Replay(Path("a.replay")).end_ms == 1000


def test_a_bad_script_records_nothing(project):
    script = write("a.play", "wait 1s\nexpect no damage target=preist\n")
    result = drypull("run", "cell.toml", "--script", script, "--record", "a.replay")
    assert (result.status, result.out) == (2, "")
    assert "a.play:2: unknown actor 'preist'" in result.err
    assert not Path("a.replay").exists()


@pytest.mark.parametrize("form", ["--json", "--addon-events"])
def test_dump_prints_the_json_that_run_does(project, form):
    script = write("a.play", "scenario cell.toml\ncast frostbolt hamhock\nwait 4s\n")
    ran = drypull("run", "--script", script, "--record", "a.replay", form)
    assert ran.out.count("\n") > 1
    assert drypull("dump", "a.replay", form).out == ran.out


def test_the_header_holds_the_content_and_no_absolute_path(project):
    dumped = drypull("dump", record("tests/a.replay"), "--header").out
    assert json.loads(dumped)["content"]["spells"]["chain_lightning"]["chain"]["factor"] == 0.6
    assert project.name not in dumped


def test_keep_rebases_paths_and_warns_of_no_expectation(project):
    home = library.recordings_folder()
    record(home / "first.replay")
    kept = drypull("keep", "last", "tests/deep/")
    assert "no expectation" in kept.err
    assert Replay(Path("tests/deep/first.replay")).header.source.scenario == "../../cell.toml"
    record(home / "second.replay", BOLT + "expect damage\n")
    assert drypull("keep", "second", "tests/named").err == ""
    assert "2 passed" in drypull("verify", "tests").out


def test_a_tests_name_becomes_a_file_in_the_tests_folder():
    assert path_for_test(" wall stops: it ") == Path("tests/wall_stops_it.replay")
    assert path_for_test("other/a.replay") == Path("other/a.replay")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_shows_a_changed_replay_as_text(project):
    def git(*args):
        program = f'"{Path(sys.executable).as_posix()}" -c "import drypull.cli as c; c.main()" dump'
        settings = ["-c", f"diff.drypull.textconv={program}"]
        env = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
        done = subprocess.run(["git", *settings, *args], check=True, capture_output=True, env=env)
        return done.stdout.decode()

    write(".gitattributes", "*.replay binary diff=drypull\n")
    record("tests/a.replay")
    git("init")
    git("add", ".")
    append(project / "cell.toml", FACTOR)
    drypull("accept", "--all", "tests")
    changed = [line for line in git("diff", "tests").splitlines() if line[:2] in ("-0", "+0", "+#")]
    assert len(changed) == 8
    assert "+00:02.00  Hamhock's Chain Lightning hop 1 hits Mage for 945" in changed


def test_diff_asks_what_if_on_the_same_commands(project):
    before = record("a.replay", BOLT + "expect damage amount=486\n").read_bytes()
    result = drypull("diff", "a.replay", "--with", "pack:epoch")
    assert result.status == 1
    assert "Changed: spells.chain_lightning.chain.factor 0.6 -> 0.7" in result.out
    assert "hop 2 hits Rogue for 661, was 486" in result.out
    assert "Hamhock, damage dealt: 2646 -> 2956 (+310)" in result.out
    assert "Fails: 00:02.00 `expect damage amount=486`" in result.out
    assert Path("a.replay").read_bytes() == before
    same = drypull("diff", "a.replay", "--set", "spells.taunt.cooldown_ms=1000")
    assert (same.status, same.out.splitlines()[-1]) == (0, "The events are the same.")


def test_diff_of_two_replays_names_the_lines_and_seed_that_differ(project):
    record("a.replay")
    record("b.replay", BOLT + "gm kill mage\n", "cell.toml", "--seed", 4)
    told = drypull("diff", "a.replay", "b.replay").out
    assert "Seed: 0 -> 4\nLine new: gm kill mage" in told
    assert "Mage: lives -> dies at 00:02.00" in told
    assert "Gone: " in drypull("diff", "b.replay", "a.replay").out


def test_list_names_what_is_built_in_and_what_was_recorded(project):
    record(library.recordings_folder() / "mine.replay")
    listed = drypull("list").out
    assert all(f"\n  {name} " in listed for name in ("stockade", "pack:epoch", "mine"))


def test_show_prints_resolved_content_that_loads_again(project):
    key = "spells.chain_lightning.chain.factor"
    assert drypull("show", "stockade", key, "--with", "pack:epoch").out == "0.7\n"
    assert "did you mean 'chain'" in drypull("show", "stockade", "spells.chain_lightning.chan").err
    shown = drypull("show", "cell.toml").out
    assert tomllib.loads(shown)["actors"]["mage"]["max_health"] == 100_000
    assert drypull("verify", record("a.replay"), "--scenario", write("all.toml", shown)).status == 0


def modules_after(code):
    program = f"import sys\n{code}\nprint(*{{name.split('.')[0] for name in sys.modules}})"
    done = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
    return set(done.stdout.decode().splitlines()[-1].split())


def test_run_and_verify_import_no_screen_socket_or_graph_library(project):
    write("a.play", "scenario stockade\nattack hamhock\nwait 3s\n")
    loaded = modules_after(
        "from drypull.cli import drypull\n"
        "drypull('run --script a.play --record a.replay'.split(), standalone_mode=False)\n"
        "drypull('verify . --junit a.xml'.split(), standalone_mode=False)"
    )
    assert Path("a.xml").exists()
    assert not loaded & {"textual", "websockets", "networkx", "drypull_tui", "drypull_sessions"}


def test_the_pytest_plugin_imports_only_pytest_and_the_standard_library():
    added = modules_after("import drypull.pytest_plugin") - modules_after("import pytest")
    assert added - sys.stdlib_module_names == {"drypull"}
