"""The interactive part of `play`, `replay` and `review`."""
