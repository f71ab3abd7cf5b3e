"""A package, so that no library that installs its own `tests` can hide these."""
