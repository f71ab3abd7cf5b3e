"""The strongest bot: a learned network inside a search."""

from tinkertable.bots.master.analysis import Weighed, weigh

__all__ = ["Weighed", "weigh"]
