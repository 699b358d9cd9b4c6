"""The Textual widgets of the game screen.

Most are a `Pane`: it draws lines from the model on every frame, and only the rows that changed are
sent to the terminal. The hosts in `panel_hosts` frame and place the panels. `Prompt` is Textual's
own `Input`, with completion and history.
"""
