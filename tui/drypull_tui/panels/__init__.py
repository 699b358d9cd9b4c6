"""Side, top and overlay panels. A module here is found without being listed."""
