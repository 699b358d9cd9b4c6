import pytest

from tests.sessions.rig import hosted, write_cell
from tests.sessions.server.test_editing import save


@pytest.mark.parametrize("saved", ["A.toc", "a.xml", "inner.lua", "not_there_yet.lua"])
async def test_saving_any_file_of_an_addon_starts_over_at_the_same_moment(tmp_path, saved):
    pytest.importorskip("lupa")
    folder = tmp_path / "A"
    folder.mkdir()
    files = {"A.toc": "a.xml\nnot_there_yet.lua", "a.xml": '<Ui><Script file="inner.lua"/></Ui>'}
    for name, text in {**files, "inner.lua": ""}.items():
        (folder / name).write_text(text, encoding="utf-8")
    async with hosted(write_cell(tmp_path), addons=[str(folder)]) as rig:
        await rig.host.play("wait 1500ms")
        notice = await save(rig, folder / saved, files.get(saved, "") + "\n")
        assert (rig.host.welcome.cause, rig.host.view.ms) == ("edited", 1500)
    assert f"Saved {saved}" in notice.text
