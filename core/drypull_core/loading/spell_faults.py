"""Errors between the keys of spells and auras."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from drypull_core.rules.basics import growth
from drypull_core.schema import Content, tags
from drypull_core.schema.effects import Effect
from drypull_core.schema.spells import AuraPart, Spell
from drypull_core.support.errors import unknown
from drypull_core.support.keys import KeyFault, KeyPath


def faults(content: Content, plugin_effects: Collection[str]) -> Iterator[KeyFault]:
    """Yield every such error."""
    effects: list[tuple[KeyPath, Spell, Effect]] = []
    parts: list[tuple[KeyPath, AuraPart]] = []
    for key, spell in content.spells.items():
        effects.append((("spells", key), spell, spell))
        effects += [(("spells", key, "effects", n), spell, e) for n, e in spell.effects.items()]
    for key, aura in content.auras.items():
        parts.append((("auras", key), aura))
        parts += [(("auras", key, "parts", name), part) for name, part in aura.parts.items()]
        for path, part in parts[-1 - len(aura.parts) :]:
            if aura.proc is None and (part.proc_trigger or part.proc_damage):
                yield KeyFault(path, "`proc_trigger` and `proc_damage` need the aura's `proc`")
    for path, spell, effect in effects:
        yield from _effect_faults(content, path, spell, effect, plugin_effects)
    growing: list[tuple[KeyPath, Effect | AuraPart]] = [*parts, *((p, e) for p, _, e in effects)]
    for path, each in growing:
        keys = [key for key in growth.AMOUNT_KEYS if hasattr(each, key)] if each.amount_key else []
        if each.amount_key and each.amount_key not in keys:
            yield KeyFault((*path, "amount_key"), unknown("key", each.amount_key, keys).cause)
    known = {*tags.NAMED, *content.spells, *(tag for _, each in growing for tag in each.tags or ())}
    known.update(tag for spell in content.spells.values() for tag in spell.spell_tags)
    for path, names in _named_tags(content, effects, parts):
        for name in names:
            if name not in known and not tags.NUMBERED.fullmatch(name):
                yield KeyFault(path, unknown("tag", name, known).cause)


def _effect_faults(
    content: Content, path: KeyPath, spell: Spell, effect: Effect, plugin_effects: Collection[str]
) -> Iterator[KeyFault]:
    if effect.effect is not None and effect.effect not in plugin_effects:
        yield KeyFault((*path, "effect"), unknown("effect", effect.effect, plugin_effects).cause)
    if effect.chain and effect.area:
        yield KeyFault((*path, "area"), "a spell has a chain or an area, not both")
    if spell.target == "ground" and effect.chain and effect.to == "target":
        yield KeyFault((*path, "chain"), "a chain starts on an actor, not the ground")
    if effect.lasts and (effect.area is None or effect.aura is None):
        yield KeyFault((*path, "lasts"), "an area that lasts needs an `area` and an `aura`")
    elif effect.lasts and effect.area is not None and effect.area.shape == "cone":
        yield KeyFault((*path, "lasts"), "a cone cannot last")
    if effect.radiates_yards and effect.aura is None:
        yield KeyFault((*path, "radiates_yards"), "there is no `aura` to radiate")
    if effect.aura_part is not None:
        parts = content.auras[effect.aura].parts if effect.aura else {}
        if effect.aura_part not in parts:
            yield KeyFault((*path, "aura_part"), unknown("part", effect.aura_part, parts).cause)


def _named_tags(
    content: Content,
    effects: Iterable[tuple[KeyPath, Spell, Effect]],
    parts: Iterable[tuple[KeyPath, AuraPart]],
) -> Iterator[tuple[KeyPath, tuple[str, ...]]]:
    """Yield each key that refers to tags, so that a misspelt one is not silently never matched."""
    for key, template in content.templates.items():
        yield ("templates", key, "immune_to"), template.immune_to
    for key, actor in content.actors.items():
        inherited = content.templates[actor.template].immune_to if actor.template else ()
        if actor.immune_to != inherited:
            yield ("actors", key, "immune_to"), actor.immune_to
    for path, part in parts:
        yield (*path, "immune_to"), part.immune_to
    for path, _, effect in effects:
        if effect.dispel is not None:
            yield (*path, "dispel", "tags"), effect.dispel.tags
    for key, spell in content.spells.items():
        for name in ("caster_needs", "target_needs"):
            if (needs := getattr(spell, name)) is not None:
                yield ("spells", key, name), (*needs.tags, *needs.no_tags)
