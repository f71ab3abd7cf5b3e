"""Cards and card sets, and the files that designers keep them in."""
