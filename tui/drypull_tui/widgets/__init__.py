"""The widgets of the game screen. Each is a `Pane`."""
