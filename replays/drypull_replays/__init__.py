"""Record, read, verify, explain and sweep runs. Private: use `drypull`."""
