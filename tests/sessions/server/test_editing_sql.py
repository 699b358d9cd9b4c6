from tests.core.azerothcore.checks.worlds import SMART, row
from tests.sessions.rig import hosted
from tests.sessions.server.test_editing import save

BOSS = SMART + row(0, (0, 2000, 2000), (5, 1))
PULL = ("gm threat creature_7 hero", "wait 4s")


async def test_a_saved_timer_shows_at_once(tmp_path):
    boss = tmp_path / "boss.sql"
    boss.write_text(BOSS, encoding="utf-8")
    async with hosted(boss) as rig:
        await rig.host.play(*PULL)
        notice = await save(rig, boss, BOSS.replace("2000", "1000"))
        assert [each.ms for each in rig.host.all("row_fired")] == [1050]
        assert (
            "boss.sql:2: smart_scripts creature_7 row 0: event_param1 2000 -> 1000" in notice.text
        )

        notice = await save(rig, boss, BOSS + "INSERT INTO smart_scripts (")
        assert (notice.level, "boss.sql:3" in notice.text) == ("error", True)


async def test_a_new_file_in_a_folder_is_applied(tmp_path):
    folder = tmp_path / "sql" / "db-world"
    folder.mkdir(parents=True)
    (folder / "1.sql").write_text(BOSS, encoding="utf-8")
    async with hosted(tmp_path / "sql") as rig:
        await rig.host.play(*PULL)
        notice = await save(
            rig, folder / "2.sql", "UPDATE smart_scripts SET event_param1 = 0, event_param2 = 0;"
        )
        assert notice.text.startswith("Saved 2.sql")
        assert [each.ms for each in rig.host.all("row_fired")] == [50]
