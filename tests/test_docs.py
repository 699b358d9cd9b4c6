"""The docs' examples, run as a reader would run them."""

import re
import shlex
from pathlib import Path

import pytest

import drypull as api
from drypull import plugin
from drypull_core.reference.pages import all_files
from tests.command import drypull

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def append(path, *texts):
    with Path(path).open("a", encoding="utf-8") as file:
        file.write("\n" + "\n".join(texts))


def run_shell(block):
    for line in block.splitlines():
        result = drypull(*shlex.split(line)[1:])
        assert result.status == 0, result
    return result.out


@pytest.fixture
def new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert drypull("new", ".").status == 0


@pytest.mark.parametrize(("name", "text"), all_files().items(), ids=all_files())
def test_a_generated_file_is_what_make_docs_writes(name, text):
    assert page(name) == text


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_file(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_the_tutorial_ends_in_passing_tests(new_folder):
    append("scenario.toml", *blocks("tutorial.md", "toml"))
    append("tests/stomp.play", *blocks("tutorial.md", "text"))
    assert "3 passed" in run_shell(blocks("tutorial.md", "sh")[-1])


def test_the_plugin_tutorial_logs_its_line_and_its_replay_opens_without_it(new_folder):
    append("thorns.py", *blocks("plugins.md", "python"))
    append("scenario.toml", *blocks("plugins.md", "toml"))
    append("tests/thorns.play", *blocks("plugins.md", "text"))
    line = "Ogre's thorns prick Tank for 10"
    assert line in run_shell(blocks("plugins.md", "sh")[0].strip() + " --record thorns.replay")
    Path("thorns.py").unlink()
    assert line in drypull("dump", "thorns.replay").out
    assert "unknown plugin 'thorns'" in "".join(drypull("verify", "thorns.replay")[1:])


def test_the_python_example_passes(pytester):
    pytester.makepyfile(test_example=blocks("python.md", "python")[0])
    pytester.runpytest_subprocess("-p", "no:asyncio").assert_outcomes(passed=2)


def test_the_example_scenario_and_script_work(new_folder):
    append("cell.toml", *blocks("scenarios.md", "toml"))
    append("example.play", *blocks("scripts.md", "text"))
    run = api.start("cell.toml").play("as hamhock cast chain_lightning tank", "wait 2s")
    assert run.one("why", subject="priest").reason == "no_sight"
    assert drypull("verify", "example.play").status == 0


@pytest.mark.parametrize(("module", "name"), [(api, "python.md"), (plugin, "plugins.md")])
def test_every_public_name_is_documented(module, name):
    assert all(getattr(module, each) for each in module.__all__)
    assert [each for each in module.__all__ if not re.search(rf"[`@ ]{each}\b", page(name))] == []
