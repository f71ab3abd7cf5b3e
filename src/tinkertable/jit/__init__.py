"""The means to compile, and the only package that imports Numba."""
