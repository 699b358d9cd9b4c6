"""The general rules, a module a mechanic. None of them knows an encounter.

From the lowest: `basics`, `movement`, `combat`, `spells`, `dialogue`, `travel` and `staging`.
A rule calls those below it directly, and reaches those above it only by announcing one of
`basics.moments`. Rules that need each other, such as auras and damage, share a package.
"""
