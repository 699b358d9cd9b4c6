"""`drypull import`: other programs' data as a TOML pack to edit.

`sql_import` and `client_spells` read the input, and the converters beside them each fill their part
of one `pack.Pack`, noting what they could not carry over. `trial` adds a map to try it on, and
`writing` saves it.
"""
