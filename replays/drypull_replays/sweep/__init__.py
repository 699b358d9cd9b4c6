"""Many seeds of one scenario.

    plan ─► workers or cluster ─► trial ─► result ─► tally ─► evidence ─► report, formats

A trial with `--explore` also takes lines from `explorer`, is watched by `invariants`, and is cut
down by `shrink` when it fails.
"""
