"""The built-in bots, which know no game."""
