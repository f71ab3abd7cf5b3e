"""`Game`, `View`, moves and records: any game, as its players see it."""
