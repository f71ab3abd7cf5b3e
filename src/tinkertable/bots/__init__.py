"""Bots that know no game: each game supplies its own ratings and evaluation."""
