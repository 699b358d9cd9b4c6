"""Questions about a unit."""

from __future__ import annotations

import math

from drypull_core.addons.aura_slots import DEBUFF_SLOTS
from drypull_core.addons.client import PARTY_SLOTS, Client
from drypull_core.addons.getters.registry import NIL, Answer, flag, getter, nth, unit_getter
from drypull_core.feed.view import ActorView
from drypull_core.schema.actors import Template
from drypull_core.space.geometry import distance2

_CLASSES = {
    1: "Warrior", 2: "Paladin", 3: "Hunter", 4: "Rogue", 5: "Priest", 7: "Shaman", 8: "Mage",
    9: "Warlock", 11: "Druid",
}  # fmt: skip
HOSTILE, NEUTRAL, FRIENDLY = 2, 4, 5
_INTERACT_YARDS = {"1": 10, "2": 11.11, "3": 10, "4": 28}
_IN_COMBAT_FLAG = 0x80000


def _spec(client: Client, actor: ActorView) -> Template:
    content = client.content
    return content.actors.get(actor.key) or content.templates.get(actor.template or "", Template())


def reaction(one: ActorView, other: ActorView) -> int:
    """Return how one unit regards another, on the client's scale."""
    if one.team == other.team:
        return FRIENDLY
    return NEUTRAL if "neutral" in (one.team, other.team) else HOSTILE


def yards_per_field(client: Client, actor: ActorView) -> float:
    """Return the scale of the map that an actor is on."""
    spec = client.view.maps.get(actor.map) or client.content.maps.get(actor.map)
    return float(spec.yards_per_field) if spec else 1


def yards_from_player(client: Client, actor: ActorView) -> float:
    """Return a distance, which is 0 when there is no player."""
    player = client.find_unit("player") or actor
    return math.sqrt(distance2(player.at, actor.at)) * yards_per_field(client, actor)


def _regard(client: Client, actor: ActorView, unit: str) -> int | None:
    other = client.find_unit(unit)
    return reaction(actor, other) if other else None


@unit_getter("UnitExists")
def _exists(client: Client, actor: ActorView, _: str) -> Answer:
    """1 and the guid."""
    return 1, client.guids.of(actor.key)


@unit_getter("GetUnitGUID")
def _guid(client: Client, actor: ActorView, _: str) -> Answer:
    """The guid."""
    return (client.guids.of(actor.key),)


@unit_getter("UnitIsVisible", "UnitIsConnected")
def _is_there(client: Client, actor: ActorView, _: str) -> Answer:
    """1 for anyone on the player's map."""
    return (1,)


@unit_getter("UnitName", "UnitPVPName")
def _name(client: Client, actor: ActorView, _: str) -> Answer:
    """The name."""
    return (actor.name,)


@unit_getter("UnitClass")
def _class(client: Client, actor: ActorView, _: str) -> Answer:
    """Such as `Priest, PRIEST`. A class that 1.12 lacks is a warrior."""
    name = _CLASSES.get(actor.class_id, _CLASSES[1])
    return name, name.upper()


@unit_getter("UnitRace")
def _race(client: Client, actor: ActorView, _: str) -> Answer:
    """A player's race."""
    name = _spec(client, actor).race.replace("_", " ").title()
    return NIL if actor.npc else (name, name.replace(" ", ""))


def _value_getter(name: str, field: str) -> None:
    def value(client: Client, actor: ActorView, _: str) -> Answer:
        return (getattr(actor, field),)

    value.__doc__ = f"The actor's `{field}`, or 0 for nobody."
    unit_getter(name, nobody=(0,))(value)


_value_getter("UnitLevel", "level")
_value_getter("UnitHealth", "health")
_value_getter("UnitHealthMax", "max_health")
_value_getter("UnitMana", "mana")
_value_getter("UnitManaMax", "max_mana")


@unit_getter("UnitIsDead", "UnitIsDeadOrGhost")
def _is_dead(client: Client, actor: ActorView, _: str) -> Answer:
    """Whether it is dead."""
    return flag(not actor.alive)


@unit_getter("UnitIsPlayer", "UnitPlayerControlled")
def _is_player(client: Client, actor: ActorView, _: str) -> Answer:
    """Whether it is not an NPC."""
    return flag(not actor.npc)


@unit_getter("UnitAffectingCombat")
def _in_combat(client: Client, actor: ActorView, _: str) -> Answer:
    """Whether it is in combat."""
    return flag(actor.in_combat)


@unit_getter("UnitIsUnit")
def _is_unit(client: Client, actor: ActorView, other: str) -> Answer:
    """Whether two units are one."""
    return flag(client.find_unit(other) is actor)


@unit_getter("UnitReaction")
def _reaction(client: Client, actor: ActorView, other: str) -> Answer:
    """By team: 2 hostile, 4 neutral, 5 friendly."""
    return (_regard(client, actor, other),)


@unit_getter("UnitIsEnemy", "UnitCanAttack")
def _is_enemy(client: Client, actor: ActorView, other: str) -> Answer:
    """Whether two units are hostile."""
    return flag(_regard(client, actor, other) == HOSTILE)


@unit_getter("UnitIsFriend", "UnitCanAssist", "UnitCanCooperate")
def _is_friend(client: Client, actor: ActorView, other: str) -> Answer:
    """Whether two units are of one team."""
    return flag(_regard(client, actor, other) == FRIENDLY)


@unit_getter("UnitInParty", "UnitPlayerOrPetInParty")
def _in_party(client: Client, actor: ActorView, _: str) -> Answer:
    """Whether it is a player of the player's team."""
    return flag(actor.key == client.player or actor.key in client.party)


@getter("GetNumPartyMembers")
def _party_size(client: Client, *_: str) -> Answer:
    """How many others are, up to 4."""
    return (len(client.party[:PARTY_SLOTS]),)


@getter("GetPartyMember")
def _party_member(client: Client, index: str, _: str) -> Answer:
    """Whether there is a `partyN`."""
    return flag(nth(client.party[:PARTY_SLOTS], index))


@unit_getter("UnitAttackSpeed", nobody=(0, None))
def _attack_speed(client: Client, actor: ActorView, _: str) -> Answer:
    """Seconds for each hand, as hastened at the latest swing. The second is nil with one weapon."""
    spec, swing = _spec(client, actor), client.swings.get(actor.key)
    seconds = (swing.next_ms - swing.ms if swing else spec.swing_ms) / 1000
    return seconds, seconds if spec.offhand_damage else None


@unit_getter("UnitRangedDamage", nobody=(0, 0, 0, 0, 0, 1))
def _ranged_damage(client: Client, actor: ActorView, _: str) -> Answer:
    """Seconds between shots of its auto-repeat spell, or 0. The damage is 0."""
    spells = (client.content.spells.get(key) for key in actor.spells)
    repeat_ms = next((each.repeat_ms for each in spells if each and each.repeat_ms), 0)
    return repeat_ms / 1000, 0, 0, 0, 0, 1


@unit_getter("UnitPosition")
def _position(client: Client, actor: ActorView, _: str) -> Answer:
    """The field, in yards."""
    scale = yards_per_field(client, actor)
    return actor.at[0] * scale, actor.at[1] * scale, 0


@unit_getter("CheckInteractDistance")
def _within(client: Client, actor: ActorView, index: str) -> Answer:
    """Whether it is within 10, 11.11, 10 or 28 yards."""
    return flag(yards_from_player(client, actor) <= _INTERACT_YARDS.get(index, 0))


def _aura_fields(client: Client, actor: ActorView) -> dict[str, list[int]]:
    ids, levels, applications = ([0] * DEBUFF_SLOTS.stop for _ in range(3))
    for slot in client.auras[actor.key].by_key.values():
        ids[slot.number], levels[slot.number] = slot.spell_id, slot.caster_level
        # The client counts the stacks beyond the first.
        applications[slot.number] = slot.stacks - 1
    return {"aura": ids, "auraLevels": levels, "auraApplications": applications}


@unit_getter("GetUnitData", "GetUnitField")
def _fields(client: Client, actor: ActorView, name: str) -> Answer:
    """Health, power, level, target, swing time, channel and auras. Other fields are 0."""
    channel = actor.cast if actor.cast and actor.cast.phase == "channel" else None
    fields: dict[str, object] = {
        **{f"{kind}{n}": 0 for kind in ("power", "maxPower") for n in range(2, 6)},
        "health": actor.health,
        "maxHealth": actor.max_health,
        "power1": actor.mana,
        "maxPower1": actor.max_mana,
        "level": actor.level,
        "flags": _IN_COMBAT_FLAG * actor.in_combat,
        "bytes0": actor.class_id << 8,
        "target": client.guids.of(client.target_of(actor.key)),
        "baseAttackTime": _spec(client, actor).swing_ms,
        "modCastSpeed": 1,
        "channelSpell": client.spell_id(channel.spell if channel else None),
        "channelObject": client.guids.of(channel.target if channel else None),
        "resistances": [0] * 7,
    }
    if name.startswith("aura") or not name[:1].isalpha():
        fields |= _aura_fields(client, actor)
    # GetUnitData's second argument only asks for a copy.
    return (fields.get(name, 0) if name[:1].isalpha() else fields,)
