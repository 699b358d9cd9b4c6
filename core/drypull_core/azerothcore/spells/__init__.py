"""The server's spells as content.

A `Spellbook` finds each spell's `records`, in `spell_dbc` or else in a client's Spell.dbc, and turns
them into the keys `spells.spell_N` and `auras.spell_N`. What has no counterpart in the general
rules becomes an `unmodelled` finding.
"""
