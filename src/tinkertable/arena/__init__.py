"""Matches and round robins among built-in bots and users' own."""
