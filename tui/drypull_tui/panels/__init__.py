"""Panels: each reads the model and returns lines for the side, the top or the overlay.

A class marked with `@panel` is on every game screen, and its module is found without being listed.
The others, such as the help page, are made by the screen that needs them.
"""
