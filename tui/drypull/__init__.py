"""A terminal playtest client for MMO mechanics."""
