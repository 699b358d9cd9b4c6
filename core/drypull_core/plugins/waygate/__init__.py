"""The Waygate network: fast travel between the places that a character has found."""

from drypull_core.plugins.waygate.plugin import Waygate

__all__ = ["Waygate"]
