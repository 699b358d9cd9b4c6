"""The .play language.

`file` cuts a script into its head and lines. `parser` turns each line into a command or one of the
`steps`, with every name checked. `runner` plays them into a new world, and `checks` judges each
expectation against the `history` of events, with an `event_index` once there are many.
`weak_checks` warns of those that could not have failed.
"""
