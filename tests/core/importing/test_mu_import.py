import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.arena import builtin
from tests.command import drypull
from tests.core.importing.mu_files import configuration, export, spawn, terrain, write

WITCHES = spawn(10, 3, (30, 30, 20, 20), 5)


@pytest.fixture
def imported(tmp_path):
    def run(*documents, flags=(), status=0):
        paths = [write(tmp_path, f"file_{n}.json", each) for n, each in enumerate(documents)]
        done = drypull("import", "openmu", *paths, *flags, "--scenario", "-o", tmp_path / "mu.toml")
        assert done.status == status, done.out + done.err
        return done.err if status else (builtin(str(tmp_path / "mu.toml")), done.out)

    return run


def test_a_monster_has_its_own_numbers_and_what_it_loses_is_reported(imported):
    run, report = imported(export(WITCHES), configuration())
    witch = run.scenario.content.templates["monster_3"]
    assert (witch.name, witch.level, witch.max_health) == ("Bog Witch", 14, 255)
    assert (witch.attack_damage, witch.defence) == ((41, 46), 14)
    assert (witch.attack_rate, witch.defence_rate) == (62, 13)
    assert (witch.attack_range_fields, witch.aggro_yards, witch.wander_fields) == (4, 7, 3)
    assert (witch.swing_ms, witch.respawn_ms, witch.speed_yards) == (1600, 3000, 2.5)
    assert "not modelled: Ice Resistance" in report


def test_an_export_replaces_the_spawns_of_the_map_that_it_came_from(imported):
    run, _ = imported(export(WITCHES), configuration())
    witches = [each for each in run.view.actors.values() if each.template == "monster_3"]
    assert [each.key for each in witches] == [f"monster_3_{n}" for n in range(1, 6)]
    assert all(
        each.map == "old_town" and 20 <= min(each.at) <= max(each.at) <= 30 for each in witches
    )
    assert (run.actor("hero").at, run.world.places["old_town"].grid.safe((11, 11))) == (
        (11, 11),
        True,
    )
    run.play("gm kill monster_3_2", "wait 2950ms", "expect actor monster_3_2 alive=false")
    run.play("wait 50ms", "expect actor monster_3_2 alive=true")


@pytest.mark.parametrize("documents", [[export(WITCHES), configuration()], [configuration()]])
def test_a_gate_keeps_its_level_and_leads_to_the_other_maps_exit(imported, documents):
    run, _ = imported(*documents)
    run.play("gm set hero level=19", "move 14 11", "wait for gate_denied within 2s")
    run.play("gm set hero level=20", "move 13 11", "wait 1s", "move 14 11", "wait 1s")
    assert run.actor("hero").map == "cave"
    assert run.actor("hero").at in {(41, 40), (40, 41), (41, 41)}


def test_an_export_alone_plays_on_its_terrain_with_reported_stand_ins(imported, tmp_path):
    att = write(tmp_path, "Terrain1.att", terrain(walls=[(5, 6)]))
    run, report = imported(export(WITCHES), flags=["--terrain", att])
    assert not run.world.places["file_0"].grid.walkable((5, 6))
    assert "stand-in: templates.monster_3" in report
    assert "stand-in: maps.elsewhere" in report
    run.play("gm kill monster_3_1", "wait 10s")
    assert run.all("spawned", actor="monster_3_1")[-1].ms == 10_000


@pytest.mark.parametrize("with_configuration", [True, False])
def test_a_door_in_a_wall_and_a_pedlar_in_town_are_placed(imported, tmp_path, with_configuration):
    att = write(tmp_path, "t.att", terrain(walls=[(5, 6)], safe=[(11, 11)]))
    spawns = export(spawn(10, 131, (5, 6, 5, 6)), spawn(11, 250, (11, 11, 11, 11)))
    documents = [spawns, configuration()] if with_configuration else [spawns]
    run, _ = imported(*documents, flags=["--terrain", att])
    door, pedlar = run.actor("monster_131_1"), run.actor("monster_250_1")
    assert [(door.at, door.team), (pedlar.at, pedlar.team)] == [
        ((5, 6), "enemy"),
        ((11, 11), "neutral"),
    ]


def test_a_monster_whose_area_is_all_wall_is_left_out_as_on_the_server(imported, tmp_path):
    att = write(tmp_path, "t.att", terrain(walls=[(5, 6)]))
    run, report = imported(
        export(spawn(10, 3, (5, 6, 5, 6))), configuration(), flags=["--terrain", att]
    )
    assert list(run.view.actors) == ["hero"]
    assert "left out: spawn area 1" in report


def test_triggers_decide_when_an_area_fills_and_whether_it_refills(imported):
    area = 20, 20, 30, 30
    once = spawn(10, 3, area, trigger=2, MaximumHealthOverride=9)
    wave, manual = spawn(11, 3, area, trigger=3, WaveNumber=2), spawn(12, 3, area, trigger=5)
    run, _ = imported(export(once, wave, manual), configuration())
    assert (list(run.view.actors), run.actor("monster_3_1").health) == (["hero", "monster_3_1"], 9)
    run.play("gm wave 2", "gm kill monster_3_1", "gm kill monster_3_2", "wait 5s")
    assert [run.actor(f"monster_3_{n}").alive for n in (1, 2)] == [False, True]


def test_map_picks_one_of_the_configurations_maps(imported):
    run, _ = imported(configuration(), flags=["--map", 1])
    assert list(run.scenario.content.maps) == ["cave"]
    assert "no map 7; the nearest is 1" in imported(
        configuration(), flags=["--map", 7, "--force"], status=2
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_reads_like_a_clean_one(tmp_path, encoding):
    def pack(data):
        found = tomllib.loads(drypull("import", "openmu", write(tmp_path, "m.json", data)).out)
        return found["spawns"], found["gates"]

    saved = json.dumps(export(WITCHES), indent=2).lower().replace("\n", "\r\n").encode(encoding)
    assert pack(saved) == pack(export(WITCHES))


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (b'{\n"Spawns": [,]}', "file_0.json:2: this is not JSON"),
        (b"[" * 100_000, "nested past the limit"),
        ({"name": "package"}, "neither a map's export"),
        (export() | {"FormatVersion": "2.0"}, "OpenMU reads only 1.0"),
        (
            export(spawn(1, 3, (0, 0, 256, 0))),
            "Spawns[0].X2: expected a whole number from 0 to 255",
        ),
        (export(spawn(1, "three", (0, 0, 1, 1))), "Spawns[0].MonsterNumber: expected a number"),
        (export(spawn(1, 3, (0, 0, 1, 1), 5000)), "5000 monsters is over the limit"),
        (export(spawn(1, 3, (None, 0, 1, 1))), "Spawns[0].X1: expected a number, not null"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_by_its_cause(imported, document, words):
    assert words in imported(document, status=2)


def places_in(value, path=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from places_in(each, (*path, key))


@given(st.data())
def test_any_value_anywhere_gives_a_pack_that_plays_or_a_message(tmp_path, data):
    documents = [export(dict(WITCHES)), configuration()]
    *way, last = data.draw(st.sampled_from([each for each in places_in(documents) if each[1:]]))
    holder = documents
    for key in way:
        holder = holder[key]
    holder[last] = data.draw(st.sampled_from([None, -1, 0, 255, 2**31, 1.5, "", "x", [], {}, True]))
    paths = [write(tmp_path, f"{n}.json", each) for n, each in enumerate(documents)]
    done = drypull("import", "openmu", *paths, "--scenario", "--force", "-o", tmp_path / "mu.toml")
    assert done.status in (0, 2)
    if done.status == 0:
        builtin(str(tmp_path / "mu.toml")).play("wait 2s")


def test_undefined_guards_and_shopkeepers_are_neutral_and_share_a_line(imported, tmp_path):
    att = write(tmp_path, "t.att", terrain(walls=[(13, 11)], safe=[(11, 11)]))
    guards = spawn(10, 249, (40, 40, 40, 40)), spawn(11, 249, (11, 11, 11, 11))
    barmaid = spawn(12, 255, (13, 11, 13, 11))
    run, report = imported(export(*guards, barmaid), flags=["--terrain", att])
    teams = {key: each.team for key, each in run.view.actors.items() if key != "hero"}
    assert teams == dict.fromkeys(("monster_249_1", "monster_249_2", "monster_255_1"), "neutral")
    assert "stand-in: templates.monster_249, templates.monster_255: " in report
