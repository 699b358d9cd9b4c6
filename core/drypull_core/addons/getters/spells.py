"""Questions about spells, the player's spellbook, and casts under way."""

from __future__ import annotations

from drypull_core.addons import spell_facts
from drypull_core.addons.client import Client
from drypull_core.addons.getters.registry import NIL, Answer, getter, nth
from drypull_core.addons.getters.units import yards_from_player
from drypull_core.addons.spell_facts import ICON, SWING_SPELL_ID
from drypull_core.schema.spells import Spell

_SWING = Spell(name="Attack", id=SWING_SPELL_ID, target="self", gcd=False)
_GCD_CATEGORY = 133
_CHANNELLED_FLAG = 0x4
_BY_EFFECT = ("effect", "dmgMultiplier", "reagent", "totem")


def _by_id(client: Client, spell_id: str) -> Spell | None:
    return client.spells_by_id.get(spell_id, _SWING if spell_id == str(SWING_SPELL_ID) else None)


def _book(client: Client) -> list[tuple[str, Spell]]:
    player, spells = client.find_unit("player"), client.content.spells
    return [(key, spells[key]) for key in (player.spells if player else ()) if key in spells]


def book_spell(client: Client, slot: str, book: str) -> Spell | None:
    """Return the spell in a slot of the player's spellbook."""
    entry = nth(_book(client), slot) if book != "pet" else None
    return entry[1] if entry else None


def _slot_named(client: Client, name: str) -> tuple[int, Spell | None]:
    name = name.partition("(")[0].strip().lower()
    slots = enumerate((spell for _, spell in _book(client)), 1)
    return next(((slot, spell) for slot, spell in slots if spell.name.lower() == name), (0, None))


def _cooldowns_ms(client: Client, spell: Spell | None) -> list[tuple[int, int]]:
    """Return the end and length of a spell's own cooldown and of the global one, or zeros."""
    player, content = client.find_unit("player"), client.content
    own = shared = 0, 0
    if player and spell:
        ends_ms = (ms for key, ms in player.cooldowns.items() if content.spells.get(key) is spell)
        own = next(ends_ms, 0), spell.cooldown_ms
        shared = player.gcd_ends_ms * spell.gcd, content.rules.gcd_ms
    return [each if each[0] > client.view.ms else (0, 0) for each in (own, shared)]


@getter("SpellInfo")
def _spell_info(client: Client, spell_id: str, _: str) -> Answer:
    """Name, an empty rank, a placeholder icon, and least and greatest range."""
    spell = _by_id(client, spell_id)
    if spell is None:
        return NIL
    return spell.name, "", ICON, 0, 0 if spell.target == "self" else float(spell.range_yards)


@getter("GetSpellNameAndRankForId")
def _name_and_rank(client: Client, spell_id: str, _: str) -> Answer:
    """Name, and an empty rank."""
    return _spell_info(client, spell_id, "")[:2]


@getter("GetSpellRec", "GetSpellRecField")
def _record(client: Client, spell_id: str, name: str) -> Answer:
    """Id, name, school, cost and cooldowns. Other fields are 0, or empty."""
    spell = _by_id(client, spell_id)
    if spell is None:
        return NIL
    fields: dict[str, object] = {
        "id": spell.id,
        "name": spell.name,
        **dict.fromkeys(("rank", "description", "tooltip"), ""),
        "school": spell_facts.school_number(spell.school),
        "manaCost": spell.mana,
        "recoveryTime": spell.cooldown_ms,
        "startRecoveryCategory": _GCD_CATEGORY * spell.gcd,
        "startRecoveryTime": client.content.rules.gcd_ms * spell.gcd,
        "spellIconID": 1,
        "attributesEx": _CHANNELLED_FLAG * bool(spell.channel_ms),
        **dict.fromkeys(("attributes", "dispel", "interruptFlags", "mechanic", "powerType"), 0),
    }
    # GetSpellRec's second argument only asks for a copy.
    if not name[:1].isalpha():
        return (fields,)
    return (fields.get(name, [0, 0, 0] if name.startswith(_BY_EFFECT) else 0),)


@getter("GetSpellIconTexture")
def _icon(client: Client, *_: str) -> Answer:
    """The placeholder icon."""
    return (ICON,)


@getter("GetSpellDuration")
def _duration(client: Client, spell_id: str, _: str) -> Answer:
    """Milliseconds of its channel, or else of its aura."""
    spell = _by_id(client, spell_id)
    if spell is None:
        return NIL
    keys = (each.aura for each in (spell, *spell.effects.values()) if each.aura)
    aura = client.content.auras.get(next(keys, ""))
    return (spell.channel_ms or (aura.duration_ms if aura else 0),)


@getter("GetSpellIdForName")
def _id_for_name(client: Client, name: str, _: str) -> Answer:
    """The id of a spell of the player's, or 0."""
    spell = _slot_named(client, name)[1]
    return (spell.id if spell else 0,)


@getter("GetSpellSlotTypeIdForName")
def _slot_for_name(client: Client, name: str, _: str) -> Answer:
    """Its slot, book and id."""
    slot, spell = _slot_named(client, name)
    return (slot, "spell", spell.id) if spell else (0, "unknown", 0)


@getter("GetNumSpellTabs")
def _tabs(client: Client, *_: str) -> Answer:
    """1: the book is the player's `spells`, in order."""
    return (1,)


@getter("GetSpellTabInfo")
def _tab(client: Client, tab: str, _: str) -> Answer:
    """Name, icon, offset and count."""
    return ("General", ICON, 0, len(_book(client))) if tab == "1" else (None, None, 0, 0)


@getter("GetSpellName")
def _book_name(client: Client, slot: str, book: str) -> Answer:
    """By slot: name, an empty rank, and id."""
    spell = book_spell(client, slot, book)
    return (spell.name, "", spell.id) if spell else NIL


@getter("GetSpellTexture")
def _book_icon(client: Client, slot: str, book: str) -> Answer:
    """By slot: the placeholder icon."""
    return (ICON,) if book_spell(client, slot, book) else NIL


@getter("GetSpellCooldown", timed=True)
def _book_cooldown(client: Client, slot: str, book: str) -> Answer:
    """By slot: start and length in seconds, and 1. The global cooldown counts."""
    ends_ms, length_ms = max(_cooldowns_ms(client, book_spell(client, slot, book)))
    return (ends_ms - length_ms) / 1000, length_ms / 1000, 1


@getter("GetSpellIdCooldown", timed=True)
def _id_cooldown(client: Client, spell_id: str, _: str) -> Answer:
    """nampower's table, with the spell's own cooldown and the global one."""
    spell = _by_id(client, spell_id)
    own, shared = _cooldowns_ms(client, spell)
    left_ms = max(own[0], shared[0], client.view.ms) - client.view.ms
    fields: dict[str, float] = {
        "isOnCooldown": int(left_ms > 0),
        "cooldownRemainingMs": left_ms,
        "itemId": spell.item if spell else 0,
        "gcdCategoryId": _GCD_CATEGORY * bool(shared[0]),
        **dict.fromkeys(("categoryId", "itemHasActiveSpell", "itemActiveSpellId"), 0),
    }
    waits = {"individual": own, "category": (0, 0), "gcdCategory": shared}
    for kind, (ends_ms, length_ms) in waits.items():
        fields[f"{kind}StartS"] = (ends_ms - length_ms) / 1000
        fields[f"{kind}DurationMs"] = length_ms
        fields[f"{kind}RemainingMs"] = max(ends_ms - client.view.ms, 0)
        fields[f"isOn{kind[0].upper()}{kind[1:]}Cooldown"] = int(ends_ms > 0)
    return (fields,)


@getter("IsSpellInRange")
def _in_range(client: Client, name: str, unit: str) -> Answer:
    """1 or 0, or -1 for a spell that takes no unit."""
    spell = _by_id(client, name) or _slot_named(client, name)[1]
    actor = client.find_unit(unit or "target")
    if spell is None or spell.target in ("self", "ground"):
        return (-1,)
    return (int(actor is not None and yards_from_player(client, actor) <= spell.range_yards),)


@getter("GetCastInfo", timed=True)
def _cast_info(client: Client, unit: str, _: str) -> Answer:
    """Nil, or nampower's table for the cast or channel under way."""
    actor, now_ms = client.find_unit(unit or "player"), client.view.ms
    if actor is None or actor.cast is None:
        return NIL
    cast, spell = actor.cast, client.content.spells.get(actor.cast.spell)
    cast_type = spell_facts.cast_type(spell)
    # A spell with a cast and then a channel is an ordinary cast until the channel begins.
    if cast_type == spell_facts.CHANNEL and cast.phase == "cast" and cast.total_ms:
        cast_type = spell_facts.NORMAL
    info = {
        "castId": client.cast_ids.get(actor.key, 1),
        "spellId": client.spell_id(cast.spell),
        "guid": client.guids.of(cast.target),
        "castType": cast_type,
        "castStartS": cast.started_ms / 1000,
        "castEndS": cast.ends_ms / 1000,
        "castRemainingMs": cast.ends_ms - now_ms,
        "castDurationMs": cast.total_ms,
        "gcdEndS": actor.gcd_ends_ms / 1000,
        "gcdRemainingMs": max(actor.gcd_ends_ms - now_ms, 0),
    }
    return (info,)


@getter("GetCurrentCastingInfo")
def _casting_info(client: Client, *_: str) -> Answer:
    """Ids of the cast, the visual and the shot; then casting, channelling, 0 and attacking."""
    player = client.find_unit("player")
    if player is None:
        return (0,) * 7
    phase = player.cast.phase if player.cast else None
    spell_id = client.spell_id(player.cast.spell if player.cast else None)
    shot_id, casting = client.spell_id(player.repeating), int(phase == "cast")
    states = casting, int(phase == "channel"), 0, int(player.target is not None)
    return spell_id * casting, spell_id or shot_id, shot_id, *states
