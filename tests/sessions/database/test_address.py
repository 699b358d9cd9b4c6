import pytest

from drypull_core.support.errors import BadInput
from drypull_sessions.database.address import Address, from_conf, from_url
from tests.command import drypull


def conf(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "etc" / "worldserver.conf"
    path.parent.mkdir()
    path.write_bytes(text.encode(encoding))
    return from_conf(path)


def test_a_url_takes_its_password_from_the_environment(monkeypatch):
    monkeypatch.setenv("MYSQL_PWD", "secret")
    address = from_url("mysql://me%40home@db.example:3307/acore_world?ssl=1")
    assert address == Address("me@home", "acore_world", "db.example", 3307, "", True, "secret")
    assert "secret" not in repr(address)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:secret@host/world", "shows in the process list"),
        ("mysql://me:secret/#@host/world", "shows in the process list"),
        ("mysql://me@host/world?password=secret", "unknown option"),
        ("mysql://me@host:secret/world", "expected mysql://USER@HOST"),
        ("mysql://host/world", "needs a user and a database"),
    ],
)
def test_a_bad_url_is_refused_without_being_repeated(url, cause):
    with pytest.raises(BadInput, match=cause) as raised:
        from_url(url)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_conf_gives_the_database_and_the_client_files(tmp_path, encoding):
    (tmp_path / "data" / "dbc").mkdir(parents=True)
    text = (
        '[worldserver]\r\n#WorldDatabaseInfo = "a;1;b;c;d"\r\nDataDir = "./data"\r\n'
        'WorldDatabaseInfo     = "127.0.0.1;3306;acore;p=#w;acore_world" \r\n'
    )
    address = Address("acore", "acore_world", "127.0.0.1", 3306, password="p=#w")
    assert conf(tmp_path, text, encoding) == (address, tmp_path / "data" / "dbc")


def test_the_servers_environment_variable_beats_its_conf(tmp_path, monkeypatch):
    monkeypatch.setenv("AC_WORLD_DATABASE_INFO", ".;/run/my.sock;u;p;w")
    address, _ = conf(tmp_path, 'WorldDatabaseInfo = "a;1;b;c;d"')
    assert address == Address("u", "w", unix_socket="/run/my.sock", password="p")


def test_a_broken_conf_line_is_refused_without_its_password(tmp_path):
    with pytest.raises(BadInput, match=r"conf:2: WorldDatabaseInfo must be") as raised:
        conf(tmp_path, '\nWorldDatabaseInfo = "host;acore;secret;world"')
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("server:world", "only a flag opens one"), ("mysql://u@/w", "a file cannot name a database")],
)
def test_a_scenario_opens_no_connection(tmp_path, name, cause):
    path = tmp_path / "mine.toml"
    path.write_text(f'include = ["{name}"]', encoding="utf-8")
    result = drypull("show", path)
    assert result.status == 2 and cause in result.err
