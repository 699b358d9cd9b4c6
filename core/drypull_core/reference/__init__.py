"""The reference pages and the JSON Schema, made from the declarations that the game runs on."""
