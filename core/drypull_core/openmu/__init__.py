"""OpenMU's and MU Online's own files."""
