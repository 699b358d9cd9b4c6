"""New replays from old ones.

`keep` copies a recording into a test folder, `excerpt` saves its first part with added
expectations, and `accept` records it again after an intended change. Each writes a draft beside its
target and renames it, so that a failure leaves the old file whole. `repointing` picks the replays
that a moved scenario takes over.
"""
