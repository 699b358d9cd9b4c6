"""The reasons for which a creature moves. Each is a `motion.Mover`.

`pursuit` keeps near someone, `trips` go to one place, `paths` follow stored points, and `roaming`
goes anywhere. Each acts when its creature is stirred, when its line ends, or at its own `due_ms`.
"""
