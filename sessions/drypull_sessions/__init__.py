"""The websocket server, its client and the wire messages. Private: use `drypull`."""
