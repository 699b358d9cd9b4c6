"""Addon events and the Lua host. They watch the feed and never touch the world."""
