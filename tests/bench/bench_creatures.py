"""Verifying crowds of SmartAI creatures, fighting and idle."""

from tests.bench.bench_verify import against_real_time, verifying_seconds
from tests.bench.recordings import recorded

PLAYERS = 10

# A trash mob as most are written: a yell, two spells on timers, an enrage, and a word when idle.
SQL = """
INSERT INTO creature_template (entry, name, minlevel, maxlevel, faction, unit_class,
  detection_range, AIName) VALUES (1, 'Raider', 60, 60, 14, 1, 0, 'SmartAI');
INSERT INTO creature_text (CreatureID, GroupID, ID, Text, Type, Probability) VALUES
(1, 0, 0, 'At them!', 14, 100), (1, 1, 0, 'Quiet today.', 12, 100);
INSERT INTO spellrange_dbc (ID, RangeMax_1, RangeMax_2) VALUES (4, 30, 30);
INSERT INTO spellcasttimes_dbc (ID, Base, Minimum) VALUES (1, 0, 0), (16, 1500, 1500);
INSERT INTO spell_dbc (ID, Name_Lang_enUS, CastingTimeIndex, RangeIndex, SchoolMask, Effect_1,
  EffectBasePoints_1, EffectDieSides_1, ImplicitTargetA_1) VALUES
(1, 'Strike', 1, 4, 1, 2, 40, 20, 6), (2, 'Bolt', 16, 4, 4, 2, 90, 20, 6);
INSERT INTO smart_scripts (entryorguid, source_type, id, event_type, event_param1, event_param2,
  event_param3, event_param4, action_type, action_param1, target_type, comment) VALUES
(1, 0, 0, 4, 0, 0, 0, 0, 1, 0, 1, 'On aggro, yell'),
(1, 0, 1, 0, 3000, 6000, 8000, 12000, 11, 1, 2, 'Strike'),
(1, 0, 2, 0, 8000, 12000, 15000, 25000, 11, 2, 5, 'Bolt'),
(1, 0, 3, 2, 0, 30, 0, 0, 22, 1, 1, 'At 30%, phase 1'),
(1, 0, 4, 1, 30000, 120000, 60000, 180000, 1, 1, 1, 'Idle talk');
"""


def crowd(folder, name, count, lines):
    """Record some lines among `count` raiders, who stand 3 yd apart around ten players."""
    side = 3 * round(count**0.5) + 6
    rows = "\n".join(["." * side] * side)
    parts = [
        'include = ["raider.sql"]',
        'player = "player_0"',
        f'[maps.field]\nrows = """\n{rows}\n"""',
    ]
    for n in range(PLAYERS):
        at = [side // 2 - 10 + 2 * n, side // 2]
        parts.append(f'[actors.player_{n}]\ntemplate = "dummy"\nmax_health = {10**9}\nat = {at}')
    for n in range(count):
        at = [3 * each + 1 for each in divmod(n, side // 3)]
        parts.append(f'[actors.raider_{n}]\ntemplate = "creature_1"\nat = {at}')
    (folder / "raider.sql").write_text(SQL, encoding="utf-8")
    (folder / f"{name}.toml").write_text("\n".join(parts) + "\n", encoding="utf-8")
    return recorded(folder / f"{name}.replay", str(folder / f"{name}.toml"), lines)


def fighting(folder):
    pulls = [f"gm threat raider_{n} player_{n % PLAYERS}" for n in range(200)]
    return crowd(folder, "fighting", 200, [*pulls, "wait 5m"])


def idle(folder):
    return crowd(folder, "idle", 2000 - PLAYERS, ["wait 10m"])


def rows(folder):
    fight, rest = fighting(folder), idle(folder)
    what = "Verifying 200 scripted creatures in combat"
    yield against_real_time(what, fight, verifying_seconds(fight), 100)
    yield against_real_time("Verifying 2,000 idle ones", rest, verifying_seconds(rest), 300)
