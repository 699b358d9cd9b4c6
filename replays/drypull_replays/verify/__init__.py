"""Running replays and scripts again, and reporting on them.

`rerun` prepares a replay, and `scripts` a script. `verifier` runs either and returns a `verdict`,
and `report` prints many verdicts for a terminal or as JUnit XML. `diff` compares two replays.
"""
