"""Hurting, healing, dying, and who fights whom.

Swings (`melee`) and the ticks of `auras` both go through `damage`, which raises `threat` and ends
a life through `lifecycle`. Two actors are in combat while each is on the other's threat list.
"""
