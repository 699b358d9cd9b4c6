"""From a key press to a spell's effects.

`casting` starts a cast that `cast_checks` allows, and lands it, or hands it to `channels` or
`shots`. `effects` then picks all the targets (`area`, `chain`) before it touches any. `pushback`
hears of hits.
"""
