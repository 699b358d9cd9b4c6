"""What a sweep prints.

`figures` lays out the totals with `charts` and a `heat_map`. `findings` lists the faults and the
seeds worth opening. `formats` gives the same results as JSON or CSV.
"""
