"""The Textual app: live play, the replay viewer and the picker.

A session or a replay feeds events to a model (`state`). `render` turns text and maps into terminal
cells, `input` turns keys into lines of script, and `animations` and `panels` draw from the model.
`widgets` places their output in Textual widgets, and `screens` arranges those. Each package imports
only those named before it. The app reads the feed and the content, and decides no rule.
"""
