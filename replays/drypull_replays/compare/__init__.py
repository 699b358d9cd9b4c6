"""How two runs differ.

`divergence` finds the first event that differs, and keeps a window of both runs from there.
`explanation` pairs those events up and puts them into the game's words. `content_changes` lists
the content keys that differ, with those that the events mention first.
"""
