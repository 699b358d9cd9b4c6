"""JSON in the shapes that OpenMU's source writes. The values are our own."""

import base64
import itertools
import json

LEVEL = "560931ad-0901-4342-b7f4-fd2e2fcc0563"
HEALTH = "a6c39a5c-295f-415e-a314-5e9f9a748d27"
LEAST = "3e8d6a02-e973-4ae4-9df3-cddc3d3183b3"
MOST = "8a918ea2-893a-48b2-a684-3e71526ca71f"
DEFENCE = "eb098c46-60d4-4ca6-bbd4-5b6270a1407b"
ATTACK_RATE = "1129442a-e1c7-4240-8866-b781c2838c25"
DEFENCE_RATE = "c520dd2d-1b06-4392-95ee-3c41f33e68da"
_LISTS = itertools.count(1)


def guid(number):
    return f"00000000-0000-0000-0000-{number:012x}"


def terrain(walls=(), safe=()):
    cells = bytearray(65536)
    for value, fields in ((4, walls), (1, safe)):
        for x, y in fields:
            cells[y * 256 + x] = value
    return b"\x00\xff\xff" + cells


def corners(x1, y1, x2, y2):
    return {"X1": x1, "Y1": y1, "X2": x2, "Y2": y2}


def spawn(number, monster, area, quantity=1, trigger=0, **more):
    keys = {"Direction": 0, "Quantity": quantity, "SpawnTrigger": trigger, "WaveNumber": 0}
    keys |= {"MaximumHealthOverride": None, "MonsterNumber": monster}
    return {"Id": guid(number), **corners(*area), **keys, **more}


def export(*spawns):
    home = {"Id": guid(20), **corners(10, 10, 12, 12), "Direction": 0, "IsSpawnGate": True}
    door = {"Id": guid(21), **corners(14, 11, 14, 11), "LevelRequirement": 20, "Number": 5}
    return {
        "FormatVersion": "1.0",
        "Spawns": list(spawns),
        "ExitGates": [home],
        "EnterGates": [door | {"TargetGateId": guid(30)}],
    }


def listed(*values):
    return {"$id": str(next(_LISTS)), "$values": list(values)}


def entity(number, **keys):
    return {"$id": guid(number), "Id": guid(number), **keys}


def monster(number, name, kind=0, attributes=(), **more):
    values = [
        entity(1000 * number + n + 5000, attributeDefinition={"$id": key}, Value=value)
        for n, (key, value) in enumerate(dict(attributes).items())
    ]
    times = {"MoveDelay": "00:00:00.4000000", "AttackDelay": "00:00:01.6000000"}
    keys = {"Number": number, "Designation": name, "ObjectKind": kind, "RespawnDelay": "00:00:03"}
    keys |= {"MoveRange": 3, "AttackRange": 4, "ViewRange": 7, "attackSkill": None}
    return entity(100 + number, attributes=listed(*values), **times | keys | more)


def configuration():
    """A gate is written whole where it is first met, and a monster only below the root."""
    cave_exit = entity(30, map={"$id": guid(2)}, IsSpawnGate=False, **corners(40, 40, 42, 42))
    door = entity(
        21, targetGate=cave_exit, LevelRequirement=20, Number=5, **corners(14, 11, 14, 11)
    )
    town = entity(
        1,
        Number=0,
        Name="Old Town||de=Altstadt",
        TerrainData=base64.b64encode(terrain(safe=[(11, 11)])).decode(),
        monsterSpawns=listed(
            entity(10, monsterDefinition={"$id": guid(103)}, Quantity=2, **corners(50, 50, 60, 60))
        ),
        enterGates=listed(door),
        exitGates=listed(
            entity(20, map={"$ref": guid(1)}, IsSpawnGate=True, **corners(10, 10, 12, 12))
        ),
    )
    cave = entity(
        2,
        Number=1,
        Name="Cave",
        TerrainData=base64.b64encode(terrain(walls=[(40, 40)])).decode(),
        monsterSpawns=listed(),
        exitGates=listed({"$ref": guid(30)}),
    )
    numbers = {LEVEL: 14, HEALTH: 255, LEAST: 41, MOST: 46, DEFENCE: 14, ATTACK_RATE: 62}
    monsters = listed(
        monster(3, "Bog Witch", attributes=numbers | {DEFENCE_RATE: 13, guid(77): 0.5}),
        monster(131, "Door", kind=4, attributes={HEALTH: 900}),
        monster(250, "Pedlar", kind=1),
    )
    others = listed(entity(77, Designation="Ice Resistance"))
    return entity(9, maps=listed(town, cave), monsters=monsters, attributes=others)


def write(folder, name, value):
    path = folder / name
    path.write_bytes(value if isinstance(value, bytes) else json.dumps(value, indent=2).encode())
    return path
