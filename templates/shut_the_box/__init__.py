"""Shut the Box: the least that a game needs, to copy from. See docs/adding-a-game.md."""
