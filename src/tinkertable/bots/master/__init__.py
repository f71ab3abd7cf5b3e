"""The strongest bot: a learned network inside a search."""
