"""What is drawn over the terrain.

Each `@animation` is a function of the model's events and game time, so a moment looks the same
whether it was played to or jumped to. A module here is found without being listed.
"""
