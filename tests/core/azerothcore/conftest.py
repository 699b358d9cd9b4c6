from functools import partial

import pytest

from tests import smart_arena

# A clerk who gossips and gives quest 1, a rat to kill, and a guard who hates rats.
TOWN = """
INSERT INTO creature_template (entry, name, minlevel, maxlevel, faction, unit_class, npcflag,
  gossip_menu_id, detection_range, lootid, AIName) VALUES
(10, 'Clerk', 20, 20, 35, 1, 3, 10, 0, 0, 'SmartAI'), (11, 'Rat', 20, 20, 14, 1, 0, 0, 0, 11, '');
INSERT INTO npc_text (ID, text0_0, Probability0) VALUES (10, 'Good day.', 1);
INSERT INTO gossip_menu (MenuID, TextID) VALUES (10, 10);
INSERT INTO quest_template (ID, LogTitle) VALUES (1, 'Errand');
INSERT INTO quest_template_addon (ID) VALUES (1);
INSERT INTO creature_queststarter (id, quest) VALUES (10, 1);
INSERT INTO creature_questender (id, quest) VALUES (10, 1);
"""
PLAYER = 'template = "dummy"\nlevel = 30\nclass = 1\nfaction = "alliance"\ncopper = 100'


@pytest.fixture
def town(arena, tmp_path):
    """Start the town with more SQL. `creature_10_1` is the clerk, and `creature_11_1` a rat."""

    def start(sql="", *sets):
        (tmp_path / "town.sql").write_text(TOWN + sql, encoding="utf-8")
        cast = {"P": ("hero", PLAYER), "A": ("ally", PLAYER)}
        run = arena("P..A" + "." * 30, cast=cast, include=("town.sql",), player="hero", sets=sets)
        return run.play("gm spawn creature_10 1 0", "gm spawn creature_11 2 0", "wait 100ms")

    return start


@pytest.fixture
def smart(tmp_path):
    """Start a world from rows: see `tests.smart_arena`."""
    return partial(smart_arena.start, tmp_path)
