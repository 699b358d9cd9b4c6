"""The script panel: a creature's SmartAI rows as sentences, with where each of them stands.

`outline` reads the rows from the content and words them, once for each script. `status` says from
the view what each row is doing at this moment. `table` lays rows out for a width and chooses among
them when they do not all fit, and `panel` frames them and takes the keys.
"""
