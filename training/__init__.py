"""Trains the networks of `master` by self-play: `python -m training`."""
