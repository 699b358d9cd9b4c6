"""Rehearsing SQL: what its creatures do, found out with no script written.

`subjects` settles who is rehearsed, and loads a `cast` for each. `scenes` reads the rows and lists
what would set each off, as `steps`. The `director` turns a scene's steps into ordinary script lines
and runs them. `rehearsal` plays every scene, then tries again for the rows that have not fired, and
`reasons` explains those that never do. `timeline` condenses the runs, `review` compares two
versions of the SQL on the same scenes, and `report` does all that for one subject after another.
`formats` prints the result, and `keeping` saves the runs as tests.
"""
