"""The screens, which arrange the widgets and own the keys.

`GameScreen` shows a model and draws the frames. `LiveScreen` feeds it from a session and sends
commands back, and the screens in `viewer` feed it from replays. `PickerScreen` is the opening list.
"""
