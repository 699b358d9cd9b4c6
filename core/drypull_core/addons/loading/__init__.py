"""Reading addons from disk, into steps that the Lua host runs.

`toc.py` finds each addon and its dependencies, and puts them in the client's order. `steps.py`
follows an addon's files, never out of the addons' own folders (`paths.py`). `frame_xml.py` turns
XML into descriptions of widgets, and `lua_source.py` turns Lua 5.0 into Lua 5.1, line for line.
Source stays bytes throughout, as it does in the client.
"""
