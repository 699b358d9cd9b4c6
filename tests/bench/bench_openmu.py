"""A full MU map: 256 × 256 fields, 500 monsters that respawn, and three players who hunt them."""

from tests.bench.bench_verify import against_real_time, verifying_seconds
from tests.bench.recordings import recorded

_ROWS = "\n".join(
    "".join("#" if x % 16 < 3 and y % 16 < 3 else "." for x in range(256)) for y in range(256)
)
_PLAYER = 'team = "party", ai = "tank", max_health = 1000000, attack_damage = 60, attack_rate = 90'
SCENARIO = f'''
include = ["pack:openmu"]
maps.field.rows = """\n{_ROWS}\n"""
spawns.all = {{ template = "bull", area = [0, 0, 255, 255], count = 500 }}
actors.one = {{ {_PLAYER}, at = [40, 40] }}
actors.two = {{ {_PLAYER}, at = [41, 40] }}
actors.three = {{ {_PLAYER}, at = [42, 40] }}

[templates.bull]
ai = "openmu"
attack_damage = [16, 20]
attack_rate = 28
attack_range_fields = 1
aggro_yards = 5
wander_fields = 3
swing_ms = 1600
speed_yards = 2.5
respawn_ms = 3000
'''


def rows(folder):
    for ai in ("openmu", "creature"):
        scenario = folder / f"{ai}.toml"
        scenario.write_text(SCENARIO.replace('ai = "openmu"', f'ai = "{ai}"'), encoding="utf-8")
        replay = recorded(folder / f"{ai}.replay", str(scenario), ["wait 5m"])
        what = f'Verifying an MU map with 500 monsters, `ai = "{ai}"`'
        yield against_real_time(what, replay, verifying_seconds(replay), 200)
