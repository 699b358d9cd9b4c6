"""The .play language.

`file` cuts a script into its head and lines. `parser` turns each line into a command or one of the
`steps`, with every name checked. `runner` plays them into a new world, and `checks` judges each
expectation against the `history` of events.
"""
