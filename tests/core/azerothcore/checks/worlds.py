"""Small world databases, written as SQL."""

from drypull_core.azerothcore import checks
from drypull_core.azerothcore.sources.reading import read_sql


def insert(table, **cells):
    values = ", ".join(map(repr, cells.values()))
    return f"INSERT INTO {table} ({', '.join(f'`{name}`' for name in cells)}) VALUES ({values});\n"


def creature(entry=7, **cells):
    usual = {"name": "Ogre", "faction": 14, "unit_class": 1}
    return insert("creature_template", entry=entry, **usual | cells)


def row(number=0, event=(4,), action=(24,), target=(1,), owner=7, source=0, **cells):
    """A script row. Each of its three parts is the type, then the parameters."""
    for role, (kind, *parameters) in {"event": event, "action": action, "target": target}.items():
        cells[f"{role}_type"] = kind
        cells |= {f"{role}_param{n}": value for n, value in enumerate(parameters, 1)}
    return insert(
        "smart_scripts", entryorguid=owner, source_type=source, id=number, comment="", **cells
    )


def condition(source, kind, *values, group=0, entry=0, **cells):
    cells |= {f"ConditionValue{n}": value for n, value in enumerate(values, 1)}
    where = {"SourceTypeOrReferenceId": source, "SourceGroup": group, "SourceEntry": entry}
    return insert("conditions", ConditionTypeOrReference=kind, **where, **cells)


def menu(number=5):
    return insert("npc_text", ID=number) + insert("gossip_menu", MenuID=number, TextID=number)


def option(menu_id=5, number=0, **cells):
    usual = {"OptionText": "Hello", "OptionType": 1, "OptionNpcFlag": 1}
    return insert("gossip_menu_option", MenuID=menu_id, OptionID=number, **usual | cells)


def quest(number=3, addon=None, **cells):
    text = insert("quest_template", ID=number, **cells)
    return text + insert("quest_template_addon", ID=number, **addon) if addon else text


SMART = creature(AIName="SmartAI")


def check(folder, sql, whole=True, client=None):
    path = folder / "world.sql"
    path.write_text(insert("factiontemplate_dbc", ID=14) + sql, encoding="utf-8")
    return checks.findings(read_sql([path], whole=whole).tables, client, whole=whole)


def mistakes(findings):
    return [each for each in findings if each.level in ("error", "warning")]
