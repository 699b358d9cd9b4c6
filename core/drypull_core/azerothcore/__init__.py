"""AzerothCore's SQL, played as the server plays it.

On loading, `sources` applies files in MySQL's dialect (`sql`) and gives `tables`. `conversion`
picks the rows that are needed, has `checks` drop what the server would, and makes one layer of
content from the rest, with `spells` for the spells. While a world runs, `creatures` gives those
actors the server's life, `smartai` runs their rows by the `declarations`, and `talk` shows their
menus and `quests`. All three ask `conditions`.
"""
