"""What every other package uses: errors, limits, files, text and dotted keys.

Nothing here knows the game. Bad input is a `BadInput` from `errors`, and `limits` holds the sizes
past which input is refused. `files`, `encodings` and `toml` read what users save, `keys` merges
it, and `exact` keeps arithmetic the same on every machine.
"""
