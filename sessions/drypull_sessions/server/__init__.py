"""The server of a live session.

`opening` turns a plan into a `session`, which has one `run` at a time: a world and its recording.
`listener` admits websocket clients to `seats`, and `console` takes lines from stdin. Both pass what
is asked to `requests`. `timekeeper` ticks the world at the `pace` of the wall clock, and each
client's frames wait in its `outbox`. `editing` applies the saves that its `watcher` notices.
A save, a restart or a rewind starts a `rerun` in one of the `recordings`, from the run's
`checkpoints` where it can.
"""
