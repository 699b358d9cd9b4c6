"""SmartAI's events, actions and targets, each declared once.

`events`, `actions` and `targets` give each one's number, name, parameters and wording, in the
notation that `notation` explains, and `marks` says how far drypull plays it. `script_row` reads a
row of `smart_scripts` through them, so that the interpreter and `check` name its parameters.
`sentences` words such a row, and `references` lists what it points to in other tables.
"""
