"""The built-in AI."""
