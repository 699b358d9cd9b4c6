"""Record, read, verify, explain and sweep runs. Private: use `drypull`.

A replay holds a run's content, seed, script lines and events. `format` writes one, `reader` opens
it, and `tape` seeks in it. `verify` runs its lines again and has `compare` find and explain the
first event that differs. `edit` makes new replays from old ones, `sweep` plays many seeds, and
`library` and `pruning` look after drypull's own folder of recordings. `spawning` is for worker
processes.
"""
