"""The built-in plugins.

Each is a package with one `Plugin` class, which `loading.registry` imports when a scenario names
it. Their content is in the packs of the same names.
"""
