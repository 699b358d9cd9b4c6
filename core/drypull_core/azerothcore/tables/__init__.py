"""The world database's tables as typed rows, and the client's files.

`rows` is how every other package reads a table, whether from SQL or, through `embedded`, from a
scenario's content. `shapes` has the stock tables' columns, `codes` the meaning of their numbers,
and `findings` what a check says of a row. `dbc` reads a client's file, and `base_stats` the stats
of a level.
"""
