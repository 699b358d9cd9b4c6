"""Pure functions of events and game time. A module here is found without being listed."""
