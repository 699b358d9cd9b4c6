"""Where rows come from: files, a checkout's data/sql, or a live database.

`reading.read_sql` is the way in. `folders` lists the files in the order of the server's updater,
and the `sql` package applies them to one database in memory. `cache` keeps what a checkout's own
files come to. `live` reads a server's tables through a connection that it is handed, and the
files then lie over those. `dump` writes rows back out as SQL.
"""
