"""Errors, text and files: plumbing that knows no game and needs no Numba."""
