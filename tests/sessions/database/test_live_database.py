"""Against a real server, as a user who may only SELECT."""

import asyncio
import tempfile
from pathlib import Path

import psutil
import pytest

from drypull_core.azerothcore.tables.shapes import DESTINATIONS, STOCK
from drypull_core.loading import world_database
from drypull_core.support.errors import BadInput
from drypull_replays.reader import Replay
from drypull_sessions.database import connection
from drypull_sessions.database.address import Address
from drypull_sessions.plan import Plan
from drypull_sessions.process.parent import CoreProcess
from tests import mysql_server
from tests.command import drypull
from tests.sessions.rig import hosted

PASSWORD = "c0rrect-hörse"
ROWS = """
DELETE FROM creature_template; DELETE FROM creature_text; DELETE FROM smart_scripts;
INSERT INTO creature_template (entry, name, faction, unit_class, AIName) VALUES
(900, 'Grumble', 35, 1, 'SmartAI'), (901, 'Bystander', 35, 1, '');
INSERT INTO creature_text (CreatureID, Text, Type, Probability) VALUES (900, 'Grüß dich', 12, 100);
INSERT INTO smart_scripts (entryorguid, event_type, event_param1, event_param2, event_flags,
action_type, target_type, comment) VALUES (900, 1, 500, 500, 1, 1, 1, 'Greet');
"""
PICK = {"scenario": "server:world", "sets": ["azerothcore.creature=900"]}


@pytest.fixture(scope="module")
def running():
    pytest.importorskip("pymysql", reason="PyMySQL is not installed")
    if mysql_server.program() is None:
        pytest.skip("there is no mariadbd or mysqld to start; install mariadb-server")
    # pytest's own folders have names that are too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        server = mysql_server.Server(folder)
        try:
            server.start()
            server.run(
                f"CREATE DATABASE world; CREATE USER reader@localhost IDENTIFIED BY '{PASSWORD}';"
                "CREATE DATABASE other; GRANT SELECT ON other.* TO reader@localhost;"
                "GRANT SELECT ON world.* TO reader@localhost",
                database=None,
            )
            server.run("".join(mysql_server.definition(t) for t in STOCK if t != DESTINATIONS))
            yield server
        finally:
            server.stop()


@pytest.fixture
def server(running, tmp_path, monkeypatch):
    running.run(ROWS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MYSQL_PWD", raising=False)
    info = f".;{running.socket};reader;{PASSWORD};world"
    Path("worldserver.conf").write_text(f'WorldDatabaseInfo = "{info}"', encoding="utf-8")
    Path("wait.play").write_text("wait 1s\n", encoding="utf-8")
    return running


@pytest.fixture
def connected(server):
    connection.use(Address("reader", "world", unix_socket=server.socket, password=PASSWORD))
    yield server
    connection.use(None)


def run(*more):
    return drypull("run", "--script", "wait.play", "--creature", 900, *more)


def url(server, database="world"):
    return f"mysql://reader@/{database}?unix_socket={server.socket}"


def said(guest):
    return [each.text for each in guest.all("said")]


def test_a_url_or_a_conf_plays_the_databases_creature(server, monkeypatch):
    assert "Grumble says: Grüß dich" in run("--server", "worldserver.conf").out
    monkeypatch.setenv("MYSQL_PWD", PASSWORD)
    assert "Grumble says: Grüß dich" in run(url(server)).out


def test_a_file_lies_over_the_database_and_changes_nothing_in_it(server):
    Path("mine.sql").write_text("UPDATE creature_text SET Text = 'Mine'", encoding="utf-8")
    assert "Grumble says: Mine" in run("mine.sql", "--server", "worldserver.conf").out
    assert server.run("SELECT Text FROM creature_text") == (("Grüß dich",),)


def test_an_update_is_reviewed_against_the_database(server):
    alone = drypull("rehearse", "--server", "worldserver.conf", "--creature", 900).out
    assert "Grumble says: Grüß dich" in alone
    later = "UPDATE smart_scripts SET event_param1 = 3000, event_param2 = 3000"
    Path("update.sql").write_text(later, encoding="utf-8")
    out = drypull("rehearse", "--server", "worldserver.conf", "--with", "update.sql").out
    assert "was Out of combat, after 0.5 s" in out
    assert "now Out of combat, after 3 s" in out


def test_check_knows_what_the_database_lacks(server):
    Path("mine.sql").write_text("UPDATE smart_scripts SET action_param1 = 5", encoding="utf-8")
    result = drypull("check", "mine.sql", "--server", "worldserver.conf")
    assert result.status == 1 and "mine.sql:1" in result.out


def test_even_root_could_not_write_through_the_connection(server):
    opened = connection.Connection(Address("root", "world", unix_socket=server.socket))
    with pytest.raises(BadInput, match="READ ONLY"):
        opened.select("DELETE FROM creature_text")


def test_only_a_change_to_a_row_that_was_asked_for_is_a_change(connected):
    (row,) = world_database.read().rows("creature_template", entry=900)
    assert (row.get("name"), row.get("speed_run")) == ("Grumble", 1.14286)
    connected.run("UPDATE creature_template SET name = 'Other' WHERE entry = 901")
    assert world_database.changed_tables() == []
    connected.run("UPDATE creature_template SET name = 'Other' WHERE entry = 900")
    assert world_database.changed_tables() == ["creature_template"]
    assert world_database.changed_tables() == []


def test_a_replay_holds_no_password_or_address_and_verifies_without_the_database(server):
    result = run("--server", "worldserver.conf", "--record", "a.replay")
    held = repr(Replay(Path("a.replay")).header) + result.out + result.err
    assert "Grumble" in held and PASSWORD not in held and server.socket not in held
    server.run("UPDATE creature_text SET Text = 'Changed'")
    alone = drypull("verify", "a.replay")
    assert alone.status == 0 and "ran on the rows held inside; add --server" in alone.err
    live = drypull("verify", "a.replay", "--server", "worldserver.conf")
    assert live.status == 1 and "Changed" in live.out


def test_an_export_plays_as_the_database_does_and_a_server_takes_it(server):
    assert run("--server", "worldserver.conf", "--record", "a.replay").status == 0
    flags = ("--server", "worldserver.conf", "--creature", 900, "-o", "stock.sql")
    assert drypull("import", "sql", *flags).status == 0
    assert drypull("verify", "a.replay", "--scenario", "stock.sql").status == 0
    server.run("DELETE FROM creature_template;" + Path("stock.sql").read_text(encoding="utf-8"))
    assert server.run("SELECT name FROM creature_template") == (("Grumble",),)


def test_each_way_of_not_getting_in_has_its_message(server, monkeypatch):
    assert "refuses the user reader with no password; set MYSQL_PWD" in run(url(server)).err
    monkeypatch.setenv("MYSQL_PWD", "mistaken")
    wrong = run(url(server))
    assert wrong.status == 2 and "with this password" in wrong.err and "mistaken" not in wrong.err
    monkeypatch.setenv("MYSQL_PWD", PASSWORD)
    assert "has no such database for reader" in run(url(server, "wrold")).err
    assert "this is not a world database" in run(url(server, "other")).err
    assert "no server answers at" in run(url(server) + "2").err
    assert "say what to play" in drypull("show", url(server)).err


def test_a_missing_table_is_a_warning_and_play_goes_on(server):
    server.run("RENAME TABLE creature_template_addon TO hidden")
    try:
        assert "Grüß dich" in run("--server", "worldserver.conf").out
        checked = drypull("check", "--creature", 900, "--server", "worldserver.conf")
    finally:
        server.run("RENAME TABLE hidden TO creature_template_addon")
    assert "taken as empty: creature_template_addon" in checked.out


async def test_play_follows_an_update_and_outlasts_the_server(connected):
    async with hosted(**PICK) as rig:
        host = rig.host
        await host.play("wait 1s")
        connected.run("UPDATE creature_text SET Text = 'Edited'")
        await host.until(lambda: said(host) == ["Edited"])
        await host.until(lambda: "The database changed in creature_text" in "".join(host.notices()))

        await asyncio.to_thread(connected.stop)
        (fault,) = await host.until(lambda: host.notices("error"))
        await host.play("wait 1s")
        await asyncio.to_thread(connected.start)
        assert "has gone away" in fault and "The game goes on" in fault
        connected.run("UPDATE creature_text SET Text = 'Back'")
        await host.until(lambda: said(host) == ["Back"])
        assert host.view.ms == 2000


def test_the_cores_process_connects_with_no_password_in_its_arguments_or_environment(connected):
    with CoreProcess(Plan(**PICK)) as core:
        core.wait_ready()
        process = psutil.Process(core.pid)
        assert PASSWORD not in repr((process.cmdline(), process.environ()))
    assert core.report.error is None and PASSWORD not in core.report.printed
