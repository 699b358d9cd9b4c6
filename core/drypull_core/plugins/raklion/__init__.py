"""Raklion, from MU Online: Selupan, and the event that closes his hatchery."""

from drypull_core.plugins.raklion.plugin import Raklion

__all__ = ["Raklion"]
