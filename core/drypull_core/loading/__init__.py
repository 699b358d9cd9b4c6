"""Files in, a checked Scenario out."""
