"""Hints and reviews, which know no game."""
