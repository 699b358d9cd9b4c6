"""From text to trees.

`statements` cuts a file as the `mysql` client does, and `tokens` is a cursor over one statement.
`query_parser` and `change_parser` read from it and make the nodes of `tree`. The grammar is our
own because it must refuse what MySQL refuses, such as a reserved word as a name, and because a
general SQL library takes longer to import than a scenario takes to open.
"""
