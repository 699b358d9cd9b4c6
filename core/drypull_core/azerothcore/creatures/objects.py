"""Game objects: using them, their states, and their coming and going."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import hostility, speech, summons
from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.flags import LootState, ObjectFlag, ObjectState, ObjectType
from drypull_core.azerothcore.creatures.units import GameObject, Player, Unit
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Hook, Question
from drypull_core.feed.events.scripts import ObjectChanged
from drypull_core.rules.combat import lifecycle
from drypull_core.rules.spells import casting
from drypull_core.support.limits import whole_ticks

OBJECT_TALKS: Hook[[Actor, Actor]] = Hook("object_talks")
"""A player has used this quest giver or goober, and is due its menu if it has one."""
OBJECT_COUNTS: Question[[Actor, Actor], bool] = Question("object_counts")
"""A player has used this goober. Answer False if its own quest (`data1`) keeps it from acting."""
OBJECT_LOOTED: Hook[[Actor, Actor]] = Hook("object_looted")
"""A player has opened this chest."""

_CLOSE_TIME_COLUMNS = {
    ObjectType.DOOR: "data2",
    ObjectType.BUTTON: "data2",
    ObjectType.GOOBER: "data3",
}
_CONSUMABLE_COLUMNS = {ObjectType.CHEST: "data3", ObjectType.GOOBER: "data5"}
_PERISHABLE_COLUMNS = {
    ObjectType.DOOR: "data3",
    ObjectType.BUTTON: "data4",
    ObjectType.QUEST_GIVER: "data5",
    **_CONSUMABLE_COLUMNS,
}
"""These types despawn when deactivated only if this column is set. Every other type does."""
_TRAP_COLUMNS = {ObjectType.BUTTON: "data3", ObjectType.CHEST: "data7", ObjectType.GOOBER: "data12"}
_TRAP_CHECK_MS = 250
_TRAP_COOLDOWN_S = 4
_LINKED_TRAP_YARDS = 10


def use(me: GameObject, user: Unit) -> None:
    """Have someone use an object. Its script hears of that first."""
    world = me.world
    if me.flags & ObjectFlag.NOT_SELECTABLE:
        world.refuse(user.actor, "use", "bad_target", f"{me.actor.name} cannot be selected")
        return
    me.brain.hear("gossip_hello", user, 0)
    if me.type in (ObjectType.DOOR, ObjectType.BUTTON):
        activate(me, user)
        _spring_linked_trap(me, user)
    elif me.type == ObjectType.QUEST_GIVER:
        OBJECT_TALKS(world, user.actor, me.actor)
    elif me.type == ObjectType.CHEST:
        set_loot_state(me, LootState.ACTIVATED, user)
        OBJECT_LOOTED(world, user.actor, me.actor)
        _inform(me, "data6")
        set_loot_state(me, LootState.JUST_DEACTIVATED)
        _spring_linked_trap(me, user)
    elif me.type == ObjectType.TRAP:
        _spring(me, user)
    elif me.type == ObjectType.GOOBER:
        _use_goober(me, user)
    elif me.type == ObjectType.SPELL_CASTER:
        _cast(user, me.template.integer("data0"), user)


def activate(me: GameObject, user: Unit | None, alternative: bool = False) -> None:
    """Open a door or press a button that is ready."""
    if me.loot_state == LootState.READY:
        me.flags |= ObjectFlag.IN_USE
        _switch(me, alternative)
        set_loot_state(me, LootState.ACTIVATED, user)
        me.cooldown_ms = me.world.ms + _datum(me, _CLOSE_TIME_COLUMNS)


def reset(me: GameObject) -> None:
    """Put a door or a button that is in use back as it was."""
    if me.loot_state not in (LootState.READY, LootState.JUST_DEACTIVATED):
        me.flags &= ~ObjectFlag.IN_USE
        _switch(me, False)
        set_loot_state(me, LootState.JUST_DEACTIVATED)
        me.cooldown_ms = 0


def set_loot_state(me: GameObject, state: int, user: Unit | None = None) -> None:
    """Set its loot state, which its script hears of."""
    me.loot_state, me.user = state, user
    me.stir()
    me.brain.hear("object_state_changed", user, state)


def set_state(me: GameObject, state: ObjectState) -> None:
    """Set what it looks like."""
    if state != me.state:
        me.state = state
        if me.present:
            me.world.emit(ObjectChanged(me.actor.key, state.name.lower()))


def despawn(me: GameObject, delay_ms: int = 0, respawn_s: int = 0) -> None:
    """Take it away. One with a spawn comes back."""
    if delay_ms:
        me.later(delay_ms, despawn, me, 0, respawn_s)
        return
    set_loot_state(me, LootState.JUST_DEACTIVATED)
    set_state(me, ObjectState.READY)
    me.flags = me.default_flags
    if not me.temporary:
        _hide(me, respawn_s or me.respawn_delay_s)
    else:
        me.respawn_ms = 0


def respawn(me: GameObject, lifetime_s: int) -> None:
    """Bring an absent object back. One that is not there by default stays only for a time."""
    if me.spawned_by_default:
        me.respawn_ms = min(me.respawn_ms, me.world.ms) if not me.present else NEVER_MS
    elif lifetime_s:
        me.respawn_ms = (me.world.ms // 1000 + lifetime_s) * 1000
        if not me.present:
            summons.bring_back(me)
    me.stir()


def update(me: GameObject) -> None:
    """Do what the server does for an object in one tick, and work out when more is due."""
    stirred, me.stirred = me.stirred, False
    if stirred or me.brain.due_ms <= me.world.ms:
        me.brain.think()
    me.run_errands()
    due_ms = NEVER_MS
    if me.loot_state == LootState.JUST_DEACTIVATED:
        _settle(me)
    elif me.loot_state == LootState.ACTIVATED:
        due_ms = _update_activated(me)
    else:
        me.loot_state = LootState.READY
        due_ms = _update_ready(me)
    if me.errands:
        due_ms = min(due_ms, me.errands[0].due_ms)
    due_ms = min(due_ms, me.brain.due_ms)
    if due_ms < NEVER_MS:
        me.roster.wake(me, whole_ticks(due_ms))


def _update_ready(me: GameObject) -> int:
    now_ms = me.world.ms
    if me.respawn_ms <= now_ms:
        me.respawn_ms = NEVER_MS
        if not me.spawned_by_default:
            set_loot_state(me, LootState.JUST_DEACTIVATED)
            _remove(me)
        elif me.present or summons.bring_back(me):
            me.brain.respawned()
    diameter = me.template.integer("data2") if me.type == ObjectType.TRAP and me.present else 0
    if not diameter:
        return me.respawn_ms
    if now_ms >= me.cooldown_ms:
        prey = (each for each in me.roster.near(me, diameter / 2) if _springs(me, each))
        if (victim := next(prey, None)) is not None:
            set_loot_state(me, LootState.ACTIVATED, victim)
    return min(me.respawn_ms, max(me.cooldown_ms, now_ms + _TRAP_CHECK_MS))


def _update_activated(me: GameObject) -> int:
    if me.type == ObjectType.TRAP and me.user is not None:
        _spring(me, me.user)
        if me.loot_state == LootState.ACTIVATED:
            set_loot_state(me, LootState.READY)
    elif me.type == ObjectType.GOOBER or _datum(me, _CLOSE_TIME_COLUMNS):
        if me.world.ms < me.cooldown_ms:
            return me.cooldown_ms
        if me.type == ObjectType.GOOBER:
            me.flags &= ~ObjectFlag.IN_USE
            set_loot_state(me, LootState.JUST_DEACTIVATED)
        else:
            reset(me)
    return NEVER_MS


def _settle(me: GameObject) -> None:
    """After its use: be ready again, or go."""
    if me.type == ObjectType.GOOBER:
        set_state(me, ObjectState.READY)
    expired = me.temporary and not me.respawn_ms
    consumed = me.type not in _PERISHABLE_COLUMNS or bool(_datum(me, _PERISHABLE_COLUMNS))
    reusable = me.type in _CONSUMABLE_COLUMNS and not consumed
    if expired or (me.temporary and not reusable):
        _remove(me)
        return
    set_loot_state(me, LootState.READY)
    if consumed and me.present and not me.flags & ObjectFlag.NO_DESPAWN:
        _hide(me, me.respawn_delay_s)


def _remove(me: GameObject) -> None:
    if me.temporary:
        summons.unsummon(me)
    else:
        _hide(me, 0)


def _hide(me: GameObject, respawn_s: int) -> None:
    comes_back = me.spawned_by_default and respawn_s
    me.respawn_ms = (me.world.ms // 1000 + respawn_s) * 1000 if comes_back else NEVER_MS
    if me.present:
        me.present = False
        lifecycle.despawn(me.world, me.actor)
    me.stir()


def _use_goober(me: GameObject, user: Unit) -> None:
    row = me.template
    if me.flags & ObjectFlag.IN_USE:
        return
    if isinstance(user, Player):
        OBJECT_TALKS(me.world, user.actor, me.actor)
        _inform(me, "data2")
        if OBJECT_COUNTS(me.world, user.actor, me.actor) is False:
            return
    _spring_linked_trap(me, user)
    if close_ms := row.integer("data3"):
        me.flags |= ObjectFlag.IN_USE
        set_loot_state(me, LootState.ACTIVATED, user)
        if not row.integer("data4"):
            set_state(me, ObjectState.ACTIVE)
    if row.integer("data4"):
        speech.show(me, "animation", 0, "plays its animation")
    me.cooldown_ms = me.world.ms + close_ms
    _cast(user, row.integer("data10"), user)


def _spring(me: GameObject, victim: Unit) -> None:
    row = me.template
    _cast(me, row.integer("data3"), victim)
    me.cooldown_ms = me.world.ms + 1000 * (row.integer("data5") or _TRAP_COOLDOWN_S)
    if row.integer("data4") == 1:
        set_loot_state(me, LootState.JUST_DEACTIVATED)


def _spring_linked_trap(me: GameObject, user: Unit) -> None:
    if trap_entry := _datum(me, _TRAP_COLUMNS):
        for trap in me.roster.near(me, _LINKED_TRAP_YARDS):
            if isinstance(trap, GameObject) and trap.entry == trap_entry and trap.present:
                _spring(trap, user)


def _springs(me: GameObject, unit: Unit) -> bool:
    if me.owner is None:
        return isinstance(unit, Player) and unit.alive
    return unit.alive and hostility.may_attack(me.owner, unit)


def _inform(me: GameObject, column: str) -> None:
    if event_id := me.template.integer(column):
        me.brain.hear("object_event", None, event_id)


def _cast(caster: Unit, spell_id: int, target: Unit) -> None:
    """A trap's spell is triggered. A user's is an ordinary cast, with its time and its cost."""
    key, triggered = f"spell_{spell_id}", isinstance(caster, GameObject)
    if key in caster.world.content.spells and caster.present and target.present:
        casting.attempt(caster.world, caster.actor, key, target.actor, triggered=triggered)


def _switch(me: GameObject, alternative: bool) -> None:
    if me.state != ObjectState.READY:
        set_state(me, ObjectState.READY)
    else:
        set_state(me, ObjectState.ALTERNATIVE if alternative else ObjectState.ACTIVE)


def _datum(me: GameObject, columns: dict[int, str]) -> int:
    """Return a value that each type of object keeps in another column, or 0 if it has none."""
    return me.template.integer(columns.get(me.type, ""))
