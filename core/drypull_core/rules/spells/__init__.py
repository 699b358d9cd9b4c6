"""From a key press to a spell's effects.

`casting` starts a cast that `cast_checks` allows, and lands it, or hands it to `channels` or
`shots`. `targets` then picks everyone whom each effect reaches (`area`, `chain`) before any is
touched. `effects` takes the spell to them, at once or as a missile, and `strikes` does to each what
the effects say. `aura_fields` keeps the auras that lie on the ground or radiate, and `triggers`
casts the spells that other spells and auras set off. `pushback` hears of hits.
"""
