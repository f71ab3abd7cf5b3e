"""The games, one folder each. `tinkertable.core.registry` loads them by name."""
