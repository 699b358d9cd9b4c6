"""The world database's tables as typed rows, and the client's files."""
