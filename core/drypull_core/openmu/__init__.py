"""OpenMU's and MU Online's own files.

`terrain` reads a map's fields. `documents` opens the admin panel's JSON, whichever way it refers
from one object to another, and `model` reads maps, monsters, spawn areas and gates out of it.
`drypull_core.importing.openmu` then makes a pack of those.
"""
