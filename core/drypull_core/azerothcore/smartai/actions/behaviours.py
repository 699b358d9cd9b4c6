"""The ready-made behaviours that a row can install: more rows, which the server writes itself."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from drypull_core.azerothcore.creatures.flags import LootState, MoveKind
from drypull_core.azerothcore.declarations.script_row import Part
from drypull_core.azerothcore.smartai import lines
from drypull_core.azerothcore.smartai.actions.moves import UNNAMED_POINT
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import action

_CASTER, _TURRET, _CAGE, _CAPTIVE = 1, 2, 4, 5
_PHASE_1 = 1

on, do, at = (
    partial(lines.part, "event"),
    partial(lines.part, "action"),
    partial(lines.part, "target"),
)


class _Made(NamedTuple):
    event: Part
    action: Part
    target: Part = at("none")
    phase_mask: int = 0
    once: bool = False


@action(reports=True)
def install_template(run: Run, template: int) -> None:
    script, values = run.script, run.row.action.values[1:]
    if script.installed is not None:
        run.hold("no_effect", "it has a behaviour already")
        return
    run.fired()
    made: list[_Made] = []
    if template in (_CASTER, _TURRET):
        made += _caster(template == _TURRET, run.row.target.values[0], *values)
    elif template == _CAGE and script.creature is None:
        made += _cage(*values[:2])
    elif template == _CAPTIVE and script.creature is not None:
        made += _captive(*values)
    if template:
        script.installed = [_line(run, number, each) for number, each in enumerate(made)]


def _line(run: Run, number: int, made: _Made) -> lines.Line:
    row = lines.made_row("template", number, made.event, made.action)
    row = row._replace(target=made.target, phase_mask=made.phase_mask)
    return lines.Line(run.world, row, None, made.once)


def _caster(turret: bool, cast_flags: int, *values: int) -> Iterator[_Made]:
    spell, least_ms, most_ms, _, mana_pct = values
    cast = on("in_combat", 0, 0, least_ms, most_ms), do("cast", spell, cast_flags), at("victim")
    yield _Made(*cast, 0 if turret else _PHASE_1)
    if turret:
        yield _Made(on("just_created"), do("combat_movement", 0))
        return
    # The server also adds two rows on range, but puts their distances where no event reads them.
    enough_pct = mana_pct + 15 if 15 <= mana_pct <= 115 else 100
    yield _Made(on("mana", enough_pct, 100, 1000, 1000), do("set_phase", 1))
    yield _Made(on("mana", 0, mana_pct, 1000, 1000), do("set_phase", 0))
    yield _Made(on("mana", 0, mana_pct, 1000, 1000), do("combat_movement", 1))


def _cage(captive: int, credits_late: int) -> Iterator[_Made]:
    opened = on("object_state_changed", LootState.ACTIVATED)
    yield _Made(opened, do("store_targets", 1), at("closest_creature", captive, 10))
    yield _Made(opened, do("store_targets", 2))
    yield _Made(opened, do("set_data"), at("stored", 1))
    yield _Made(
        on("data_set") if credits_late else opened, do("kill_credit", captive), at("stored", 2)
    )


def _captive(cage: int, despawn_ms: int, runs: int, yards: int, text: int) -> Iterator[_Made]:
    freed, away = on("data_set"), on("movement_ended", MoveKind.POINT, UNNAMED_POINT)
    yield _Made(freed, do("store_targets", 1), at("closest_object", cage, 10))
    yield _Made(on("update"), do("reset_object"), at("objects_within", cage, 5), once=True)
    yield _Made(freed, do("set_run", runs))
    yield _Made(freed, do("set_phase", 1))
    yield _Made(
        on("update", 1000, 1000), do("move_forward", yards), at("none"), _PHASE_1, once=True
    )
    yield _Made(away, do("set_data"), at("stored", 1), _PHASE_1)
    yield _Made(away, do("despawn", despawn_ms), at("none"), _PHASE_1)
    yield _Made(away, do("talk", text), at("none"), _PHASE_1)
