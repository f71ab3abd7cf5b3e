"""What a game implements: `variant` and `hooks` are required, and the rest is optional."""
