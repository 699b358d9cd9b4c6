"""How much of a real `smart_scripts` dump is played, and whether every script in it survives.

    python -m tests.bench.smartai_sample smart_scripts.sql [DBC_FOLDER]

Each creature and object is spawned alone, told of each event from outside that it has a row for,
pulled, hurt, made to evade and killed, with the sweep's invariants checked all along.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from drypull_core.azerothcore.creatures import fighting
from drypull_core.azerothcore.creatures.roster import creature_of, unit_of
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.smartai.listeners import raise_event
from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.azerothcore.tables.embedded import _Held, tables_in
from drypull_core.loading.loader import load
from drypull_core.rules.combat import lifecycle
from drypull_core.schema.actors import ActorSpec
from drypull_core.schema.source import Source
from drypull_replays.sweep.invariants import Invariants
from tests.arena import Run

# How many of each event's parameters its script is told.
FROM_OUTSIDE = {
    "data_set": 2, "gossip_select": 2, "spell_hit": 2, "action_done": 1, "quest_accepted": 1,
    "quest_rewarded": 1, "emote_received": 1, "gossip_hello": 0, "just_summoned": 0,
}  # fmt: skip


class CheckedRun(Run):
    def __init__(self, scenario):
        self.invariants = Invariants()
        super().__init__(scenario)

    def on_events(self, world, events):
        super().on_events(world, events)
        self.invariants.on_events(world, events)


def print_shares(dump):
    rows = [ScriptRow.of(each) for each in read_sql([dump]).tables.rows("smart_scripts")]
    lacking = [row for row in rows if unmodelled_parts(row)]
    scripts, short = ({row.script for row in each} for each in (rows, lacking))
    print(f"{1 - len(lacking) / len(rows):.1%} of {len(rows):,} rows have nothing unmodelled")
    print(
        f"{1 - len(short) / len(scripts):.1%} of {len(scripts):,} scripts have nothing unmodelled"
    )
    print(Counter(name for row in lacking for name in unmodelled_parts(row)).most_common())


def unmodelled_parts(row):
    parts = (row.action, row.target, row.inner_target, None if row.in_list else row.event)
    names = [part.name for part in parts if part and part.mark == "unmodelled"]
    if row.action.name == "do_action" and row.action.get("to_instance"):
        names.append("do_action to the instance")
    return names or (["area trigger script"] if row.source == 2 else [])


def scenario_for(dump, dbc, folder):
    rows = "\n".join(["." * 61] * 61)
    (folder / "sample.toml").write_text(
        f'include = [{str(dump)!r}]\nplayer = "hero"\n[azerothcore]\ndbc = {dbc!r}\n'
        f'[maps.field]\nyards_per_field = 2\nworld_map = 574\nrows = """\n{rows}\n"""\n'
        '[actors.hero]\ntemplate = "dummy"\nat = [30, 30]\nlevel = 80\nmax_health = 100000000\n',
        encoding="utf-8",
    )
    return load(Source(str(folder / "sample.toml")))


def subjects(scenario, tables):
    """Yield a template and a guid for each script that a creature or an object runs."""
    for key, spec in scenario.content.templates.items():
        if spec.ai == "worldserver":
            yield key, 0
    for table, column, kind in (("creature", "id1", "creature"), ("gameobject", "id", "object")):
        for spawn in tables.rows(table):
            if tables.rows("smart_scripts", entryorguid=-spawn.integer("guid")):
                yield f"{kind}_{spawn.integer(column)}", spawn.integer("guid")


def put_through_its_paces(scenario, tables, template, guid):
    run = CheckedRun(scenario)
    world = run.world
    world.state[_Held].tables = tables  # Decoding the whole dump for each world would take hours.
    keys = scenario.content.templates[template]
    spec = replace(
        ActorSpec(**{name: getattr(keys, name) for name in keys.__struct_fields__}), guid=guid
    )
    key = f"{template}_1"
    actor = lifecycle.enter(world, key, spec, template, "field", (30, 32))
    world.spawn_counts[template] = 1
    run.attempt("wait 3s")
    for slot in list(getattr(unit_of(world, actor).brain, "slots", ())):
        event = slot.line.row.event
        if event.name in FROM_OUTSIDE and actor.alive:
            values = event.values[: FROM_OUTSIDE[event.name]]
            raise_event(world, actor, event.name, world.actors["hero"], *values)
            run.attempt("wait 1s")
    if spec.object:
        run.attempt("gm place hero 30 31", f"use {key}", "wait 10s")
        return run
    run.attempt(f"gm threat {key} hero", "wait 8s")
    if actor.alive:
        run.attempt(f"gm set {key} health={actor.spec.max_health // 10 + 1}", "wait 4s")
    fighting.evade(creature_of(actor), "script")
    run.attempt("wait 4s", f"gm kill {key}", "wait 1s")
    return run


def main(dump, dbc=""):
    print_shares(Path(dump))
    with tempfile.TemporaryDirectory() as folder:
        scenario = scenario_for(Path(dump).resolve(), dbc, Path(folder))
    tables, counts = tables_in(scenario.content), Counter()
    for template, guid in subjects(scenario, tables):
        try:
            run = put_through_its_paces(scenario, tables, template, guid)
        except Exception as error:
            counts["crashed"] += 1
            print(template, guid, repr(error))
            continue
        counts["survived"] += 1
        counts["rows fired"] += len(run.all("row_fired"))
        for why in run.all("why", reason="loop")[:1]:
            print(template, guid, why.detail)
    print(dict(counts))
    return 1 if counts["crashed"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
