"""What the screen knows, with no Textual and no drawing.

`Model` folds events into a view, remembers the latest of each type, and holds what the user has
chosen. Its `Log` turns events into rows, which `log_words` narrates only when they are shown.
"""
