"""Hurting, healing, dying, and who fights whom.

Swings (`melee`) and the `aura_ticks` of `auras` both go through `damage`, which raises `threat` and
ends a life through `lifecycle`. `aura_state` is what auras make of their bearer, and `dispels` take
them off. Two actors are in combat while each is on the other's threat list.
"""
