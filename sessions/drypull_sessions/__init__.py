"""Live play over a websocket. Private: use `drypull`.

A `plan` says what to start. The `server` runs the world and records it, and a `client` follows it;
`wire` declares the messages between them. `process` runs a server as a child of `drypull play`, so
that a busy world never holds up the screen.
"""
