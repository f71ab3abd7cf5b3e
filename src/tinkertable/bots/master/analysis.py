"""What the search makes of each good move, for the coach."""

import math
from dataclasses import dataclass

import numpy as np

from tinkertable.bots.master.evaluate import LEAD_WORTH
from tinkertable.bots.master.network import LEAD
from tinkertable.bots.master.root import Field
from tinkertable.bots.master.search import RACE, Search, method_for
from tinkertable.core.moves import Move, event_of
from tinkertable.core.view import View, require_turn
from tinkertable.jit.random import key_for
from tinkertable.spec.variant import Variant


@dataclass(frozen=True, slots=True)
class Weighed:
    move: Move
    chances: tuple[float, ...]  # each seat's share of the win, as the mover can know it
    lead: float  # the mover's likely final score, less the best rival's
    worth: float  # the mover's chance, and a little for the lead


def weigh(
    view: View, nodes: int, seed: int | None = 0, *, keep: int = 1, also: Move | None = None
) -> list[Weighed]:
    """List the good moves from the best.

    The first `keep` are searched to the end, so that their figures compare well. So is `also`,
    which is listed however bad it is.
    """
    require_turn(view)
    variant, search = view._variant, Search(view, key_for(seed, "coach"), nodes)
    search.field.keep = keep
    if also is not None:
        view.preview(also)  # This refuses an illegal move, which no kernel would.
        search.field.also = event_of(variant, also)
    search.finish()
    found = [_weighed(variant, search.field, runner) for runner in range(search.field.runners)]
    return sorted(found, key=lambda each: -each.worth)


def _flattery(variant: Variant, nodes: int) -> float:
    """Give the log odds by which a race overrates whoever is to move.

    It searches that player's move, but gives the replies only a glance. This was fitted in
    self-play, so that neighbouring moves agree on the chances, at up to 15,000 nodes.
    """
    return min(0.011 * math.pow(nodes, 0.26), 0.2) if method_for(variant) is RACE else 0.0


def _weighed(variant: Variant, field: Field, runner: int) -> Weighed:
    rules, verdict = variant.rules[0], np.asarray(field.verdict[runner], np.float64)
    shares = verdict[: rules.teams].clip(0, 1)  # Clearing out luck can carry one past its bounds.
    shares[field.team] *= math.exp(-_flattery(variant, int(field.budget)))
    shares /= shares.sum()
    lead = float(verdict[LEAD + field.team])
    return Weighed(
        Move(variant, int(field.move[runner])),
        tuple(float(shares[rules.team[seat]]) for seat in range(variant.players)),
        lead * int(rules.usual_lead),
        float(shares[field.team]) + LEAD_WORTH * lead,
    )
