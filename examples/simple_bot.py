"""A first bot for Gizmos: tinkertable arena gizmos examples/simple_bot.py:Bot random greedy"""

from tinkertable import Move, View
from tinkertable.games.gizmos import Preview


class Bot:
    def choose(self, view: View) -> Move:
        def worth(move: Move) -> int:
            preview = Preview.of(view, move)
            builds = str(move).startswith("build")
            return 10 * builds + 2 * preview.points + sum(preview.change.values())

        return max(view.legal_moves(), key=worth)
