"""The world, its actors, and the services that every rule uses."""
