"""MySQL's dialect: files are applied to a private SQLite database, which is then read."""
