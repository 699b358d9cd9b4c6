"""From keys and clicks to lines of script.

`keys` declares a screen's keys, for both running them and listing them in the help. `controls`
turns walking, fighting and casting into commands, with `targeting` to choose among actors.
`completion` and `history` serve the command line.
"""
