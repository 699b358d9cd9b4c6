"""Actions that change what a creature or an object is like: flags, faction, health and state."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import life, objects, speech, templates
from drypull_core.azerothcore.creatures.flags import LootState, ObjectState, ObjectType
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject, Player, Unit
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import action
from drypull_core.rules.basics import mana, values

_MANA = 0


@action(each=Creature)
def set_faction(run: Run, target: Creature, faction: int) -> None:
    templates.set_faction(target, faction or target.template.integer("faction"))


@action(each=Creature, reports=True)
def update_template(run: Run, target: Creature, creature: int, update_level: int) -> None:
    if f"creature_{creature}" in run.world.content.templates:
        run.fired()
        life.change_template(target, creature, bool(update_level))
    else:
        run.hold("missing", f"creature {creature}")


@action("set_unit_flags", "remove_unit_flags", each=(Creature, Player))
def change_unit_flags(run: Run, target: Unit, flags: int, second_field: int) -> None:
    old = target.unit_flags2 if second_field else target.unit_flags
    new = old | flags if run.row.action.name == "set_unit_flags" else old & ~flags
    if second_field:
        target.unit_flags2 = new
    else:
        target.unit_flags = new
    templates.stir_with_foes(target)


@action("set_npc_flags", "add_npc_flags", "remove_npc_flags", each=Creature)
def change_npc_flags(run: Run, target: Creature, flags: int) -> None:
    templates.set_npc_flags(target, _changed(run, target.npc_flags, flags))


@action(each=Unit)
def set_phase_mask(run: Run, target: Unit, flags: int) -> None:
    target.phase_mask = flags
    templates.stir_with_foes(target)


@action(each=(Creature, Player))
def set_visible(run: Run, target: Unit, on: int) -> None:
    life.set_visible(target, bool(on))


@action(each=(Creature, Player))
def set_health(run: Run, target: Unit, health_pct: int) -> None:
    most = target.actor.spec.max_health
    if target.alive:
        values.change(
            run.world, target.actor, "health", max(min(most * health_pct // 100, most), 1)
        )


@action(each=Creature)
def set_health_regen(run: Run, target: Creature, on: int) -> None:
    target.regains_health = bool(on)
    target.stir()


@action("set_power", "add_power", "remove_power", each=(Creature, Player))
def change_power(run: Run, target: Unit, power_type: int, amount: int) -> None:
    """Taking more than it has fills it, since the server's number has no sign."""
    actor, name = target.actor, run.row.action.name
    if power_type != _MANA:
        verb = {"set_power": "has", "add_power": "gains", "remove_power": "loses"}[name]
        speech.show(target, "power", amount, f"{verb} {amount} of power {power_type}")
    elif target.present:
        new = {"add_power": actor.mana + amount, "remove_power": actor.mana - amount}.get(
            name, amount
        )
        most = actor.spec.max_mana
        values.change(run.world, actor, "mana", most if new < 0 else min(new, most))
        mana.keep_regenerating(run.world, actor)


@action(each=Body)
def set_active(run: Run, target: Body, on: int) -> None:
    target.always_active = bool(on)
    target.stir()


@action(each=GameObject)
def activate_object(run: Run, target: GameObject) -> None:
    if target.type != ObjectType.DOOR:
        objects.set_loot_state(target, LootState.READY)
    objects.activate(target, run.invoker, alternative=bool(run.row.action.values[0]))


@action(each=GameObject)
def reset_object(run: Run, target: GameObject) -> None:
    objects.reset(target)


@action(each=GameObject)
def set_loot_state(run: Run, target: GameObject, state: int) -> None:
    objects.set_loot_state(target, state)


@action(each=GameObject)
def set_object_state(run: Run, target: GameObject, state: int) -> None:
    objects.set_state(target, ObjectState(min(max(state, 0), ObjectState.ALTERNATIVE)))


@action("set_object_flags", "add_object_flags", "remove_object_flags", each=GameObject)
def change_object_flags(run: Run, target: GameObject, flags: int) -> None:
    target.flags = _changed(run, target.flags, flags)


def _changed(run: Run, old: int, flags: int) -> int:
    verb = run.row.action.name.partition("_")[0]
    return {"add": old | flags, "remove": old & ~flags}.get(verb, flags)
