"""The strongest bot: a learned network inside a search."""

from tinkertable.bots.master.analysis import MoveAnalysis, analyse

__all__ = ["MoveAnalysis", "analyse"]
