"""From a world database to one layer of content.

`layer.convert` is the way in. `picks` settles what is to be played, and `selection` follows
`references` from there, taking only the rows that are needed, with any `edits` from other layers.
`stand_ins`, `stand_in_texts` and `factions` make up the rows that a small file takes for granted.
`embedding` writes all those rows under `azerothcore.` keys, where the running world reads them, and
`templates` derives each creature's figures from its base stats. `actors` places spawns on the
user's maps. With no map, `sites` settles who stands where, and `stage` makes the ground, the `hero`
and an `introduction`. `coverable` lists the rows that coverage counts.
"""
