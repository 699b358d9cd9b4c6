"""MySQL 8's dialect, with its results and its refusals, run on tables in memory.

`applying` takes a file's statements from `syntax`, and runs each in a `session`. `inserting`,
`changes` and `definitions` alter the `database` and each `table` in it. `queries`, `joins` and
`expressions` work values out in a `scope`, by the rules in `values`, `functions` and `membership`,
and `storing` fits them to a column. Nothing here opens a file or a connection, so SQL can reach
nothing but these tables.
"""
