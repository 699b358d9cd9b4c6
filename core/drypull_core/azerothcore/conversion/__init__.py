"""From a world database to one layer of content.

`layer.convert` is the way in. `picks` settles what is to be played, and `selection` follows
`references` from there, taking only the rows that are needed. `stand_ins` makes up the rows that a
small file takes for granted. `templates` derives each creature's figures, `spawns` places actors on
the scenario's maps, and `stage` makes a map and a hero when there is none. `embedding` writes the
rows themselves under `azerothcore.` keys, where the running world reads them.
"""
