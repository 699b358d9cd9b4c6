"""The server's spells as content.

A `Spellbook` finds each spell's `records`, in `spell_dbc` or else in a client's Spell.dbc. A
`reading` looks up its figures and collects what it leads to and what is lost. `spell_keys` then
writes `spells.spell_N`: `aims` says whom each effect reaches, `effects` what it does, and `auras`
writes `auras.spell_N`. `casters` is what creatures bring to spells: immunities, mana and level.
"""
