"""What the search makes of each good move, for the coach."""

from dataclasses import dataclass

import numpy as np

from tinkertable.bots.master.evaluate import LEAD_UTILITY
from tinkertable.bots.master.network import LEAD
from tinkertable.bots.master.root import Root
from tinkertable.bots.master.search import Search
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of
from tinkertable.core.snapshot import variant_of
from tinkertable.jit.random import derive_key
from tinkertable.spec.variant import Variant

_SURE = 0.001
_MOST_DOUBT = 1.25  # a factor on the odds, which in an even game is about five points


@dataclass(frozen=True, slots=True)
class MoveAnalysis:
    move: Move
    chances: tuple[float, ...]  # each seat's share of the win, as the mover can know it
    lead: float  # the mover's likely final score, less the best rival's
    utility: float  # the mover's chance, and a little for the lead


def analyse(
    view: View, nodes: int, seed: int | None = 0, *, keep: int = 1, also: Move | None = None
) -> list[MoveAnalysis]:
    """List the good moves from the best.

    The first `keep` are searched to the end, so that their figures compare well. So is `also`,
    which is listed however bad it is.
    """
    require_turn(view)
    variant, search = variant_of(view), Search(view, derive_key(seed, "coach"), nodes)
    search.root.keep = keep
    if also is not None:
        view.preview(also)  # This refuses an illegal move, which no kernel would.
        search.root.also = event_of(variant, also)
    search.finish()
    root, odds = search.root, _second_opinion(search.root)
    found = [_analysis(variant, root, candidate, odds) for candidate in range(root.candidates)]
    return sorted(found, key=lambda each: -each.utility)


def _second_opinion(root: Root) -> float:
    """Give the factor that takes the mover's odds halfway to what the rival makes of its best move.

    Whoever picks the best of many estimates overrates it, so the two err in opposite ways. A wide
    gap is something else: the mover knows a secret. So the factor has a limit.
    """
    if not (views := root.rivals_views[root.answer]):
        return 1.0
    chances = np.clip(
        [root.value[root.answer, root.team], root.rivals_view[root.answer] / views],
        _SURE,
        1 - _SURE,
    )
    own, rivals = chances / (1 - chances)
    return float(np.clip(np.sqrt(rivals / own), 1 / _MOST_DOUBT, _MOST_DOUBT))


def _analysis(variant: Variant, root: Root, candidate: int, odds: float) -> MoveAnalysis:
    rules, value = variant.rules[0], np.asarray(root.value[candidate], np.float64)
    shares = value[: rules.teams].clip(0, 1)  # Clearing out luck can carry one past its bounds.
    shares[root.team] *= odds
    shares /= shares.sum()
    lead = float(value[LEAD + root.team])
    return MoveAnalysis(
        Move(variant, int(root.move[candidate])),
        tuple(float(shares[rules.team[seat]]) for seat in range(variant.players)),
        lead * variant.bot_tuning().typical_lead,
        float(shares[root.team]) + LEAD_UTILITY * lead,
    )
