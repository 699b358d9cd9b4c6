"""A pack while an import builds it, and how it is written."""
