"""AzerothCore's SQL, played as the server plays it."""
