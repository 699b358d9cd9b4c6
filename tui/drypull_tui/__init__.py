"""The Textual app. Private: use `drypull`."""
