"""The game: no clock, socket or screen. Private: use `drypull`."""

VERSION = "0.1.0"
