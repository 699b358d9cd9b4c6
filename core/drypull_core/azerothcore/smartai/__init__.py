"""SmartAI: the rows of `smart_scripts`, run as the server runs them.

`registry` binds a function to each declared event, action and target, by name. `lines` compiles a
script's rows once, and each creature or object gets a `Script` with a `Slot` of state for each. A
row is set off by something heard (`events`) or by its timer and a test (`polls`). If `triggers`
lets it through, `firing` finds its `targets` and runs one of the `actions`. `brain` adds what a
creature does beyond its rows, such as an `escort`. `report` tells clients of all this, and
`listeners` joins it to the rules.
"""
