"""The reference pages and the JSON Schema, made from the declarations that the game runs on.

`declarations` reads the keys' types and docstrings. `pages` and `smartai` write Markdown, and
`json_schema` the schema for editors. `make docs` runs `__main__`, which saves them.
"""
