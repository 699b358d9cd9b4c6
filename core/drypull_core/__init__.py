"""The game: no clock, socket or screen. Private: use `drypull`."""

VERSION = "0.2.0"
