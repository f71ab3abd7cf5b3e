"""Batches of games: on threads, in processes and on Ray, and with users' bots."""
