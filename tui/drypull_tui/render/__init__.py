"""Drawing: from the model to terminal cells.

Text is a list of `(text, ink)` spans (`lines`), and a `Palette` gives each ink its style in the
theme. Animations draw on a `Canvas`, which `map_renderer` lays over the terrain. A `Panel` returns
lines. `pacer` decides when a frame is drawn, `textual_internals` sends it, and `svg` saves it.
"""
