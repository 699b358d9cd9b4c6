"""The conditions on casting a spell, and on whom each of its effects may reach."""

from __future__ import annotations

from drypull_core.azerothcore.conditions import judging
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World


def may_cast(world: World, caster: Actor, key: str, target: Actor | None) -> str | None:
    """Return the words of the condition that forbids a cast, if one does."""
    spell_id = world.content.spells[key].id
    unmet = judging.unmet(world, ConditionSource.SPELL_CAST, 0, spell_id, 0, (caster, target))
    return unmet.detail if unmet else None


def may_hit(world: World, caster: Actor, key: str, effect: int, candidate: Actor) -> bool | None:
    """Tell whether an effect may reach someone, or return None when no condition covers it."""
    rows = tables_of(world).rows(
        "conditions",
        sourcetypeorreferenceid=ConditionSource.SPELL_TARGET,
        sourceentry=world.content.spells[key].id,
    )
    covering = [row for row in rows if row.integer("sourcegroup") >> (effect - 1) & 1]
    return not judging.failing(world, covering, (candidate, caster)) if covering else None
