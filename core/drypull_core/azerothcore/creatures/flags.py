"""The server's numbers for what a creature or an object is like.

They are plain integers, since testing an `IntFlag` is slow and these are tested on every blow.
"""

from enum import IntEnum


class UnitFlag:
    """Bits of `unit_flags`."""

    NON_ATTACKABLE = 0x2
    DISABLE_MOVE = 0x4
    IMMUNE_TO_PLAYERS = 0x100
    IMMUNE_TO_CREATURES = 0x200
    PACIFIED = 0x20000
    NOT_SELECTABLE = 0x2000000
    UNTOUCHABLE = NON_ATTACKABLE | 0x80 | 0x10000 | 0x100000 | NOT_SELECTABLE
    """Any of these keeps every attacker off."""


class UnitFlag2:
    """Bits of `unit_flags2`."""

    FEIGN_DEATH = 0x1


class ExtraFlag:
    """Bits of a template's `flags_extra`."""

    CIVILIAN = 0x2
    TRIGGER = 0x80
    CANNOT_ENTER_COMBAT = 0x2000
    CALLS_NO_ASSISTANCE = 0x2000000
    IGNORES_ASSISTANCE_CALLS = 0x4000000
    KEEPS_ENTRY_SCRIPT = 0x8000000
    DUNGEON_BOSS = 0x10000000


class TypeFlag:
    """Bits of a template's `type_flags`."""

    BOSS = 0x4
    ASSISTS_PLAYERS = 0x1000
    RAID_MEMBER = 0x4000000


class ObjectFlag:
    """Bits of a game object's flags."""

    IN_USE = 0x1
    NOT_SELECTABLE = 0x10
    NO_DESPAWN = 0x20


class React:
    """How a creature answers an enemy."""

    PASSIVE, DEFENSIVE, AGGRESSIVE = range(3)


class LootState(IntEnum):
    """Where a game object is in the cycle of being used."""

    NOT_READY = 0
    READY = 1
    ACTIVATED = 2
    JUST_DEACTIVATED = 3


class ObjectState(IntEnum):
    """What a game object looks like. A door that is ready is closed."""

    ACTIVE = 0
    READY = 1
    ALTERNATIVE = 2


class ObjectType:
    """The values of `gameobject_template.type` that behave in a way of their own."""

    DOOR = 0
    BUTTON = 1
    QUEST_GIVER = 2
    CHEST = 3
    TRAP = 6
    GOOBER = 10
    SPELL_CASTER = 22


class MoveKind:
    """The server's numbers for the ways of moving, which a script hears on arriving."""

    IDLE = 0
    WANDER = 1
    PATH = 2
    CONFUSED = 4
    CHASE = 5
    HOME = 6
    POINT = 8
    FLEE = 9
    TO_HELP = 11
    TIMED_FLEE = 13
    FOLLOW = 14
    JUMP = 16
    ESCORT = 17
