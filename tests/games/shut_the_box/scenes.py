"""What the conformance suite asks of each game, for the template in `templates/shut_the_box`."""

from itertools import combinations

MORE_VALUES = {"tiles": [12]}  # for options whose every value would be too many to try


def check_conserved(game):
    """Whatever stays true all game: here, that a score is the sum of tiles shut once each."""
    for seat in range(game.players):
        own = [each for each in game.view(None).events if each.seat == seat and not each.by_chance]
        shut = [int(word) for event in own for word in event.text.split()[1:]]
        assert len(shut) == len(set(shut))
        assert sum(shut) == game.scores[seat]


def every_text(game):
    """Give events, legal or not: a few that are always tried, and many to sample from."""
    sets = [each for size in (1, 2, 3) for each in combinations(range(1, 13), size)]
    return ["roll 7", "shut 7"], [f"shut {' '.join(map(str, each))}" for each in sets]
