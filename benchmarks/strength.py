"""How `search` does against `greedy`: `python -m benchmarks.strength [GAMES] [SECONDS]`.

Each deal is played twice, with the seats swapped. Results are noted as they come, so a run that
was stopped goes on where it left off, as long as the code is the same.
"""

import statistics
import sys
from typing import Any

import tinkertable as tt
from tinkertable.core.cache import cache_folder

MATCHES: dict[str, dict[str, Any]] = {"ingenious": {}, "gizmos": {"start": "even"}}


def search_scores(name: str, deal: int, seat: int, seconds: float) -> float:
    game = tt.new_game(name, 2, deal, **MATCHES[name])
    search, greedy = tt.new_bot("search", deal, seconds=seconds), tt.new_bot("greedy", deal)
    while game.to_move is not None:
        game.play((search if game.to_move == seat else greedy).choose(game.view(game.to_move)))
    return (1 + game.ranks[1 - seat] - game.ranks[seat]) / 2


def main(games: int = 400, seconds: float = 0.02) -> None:
    cache_folder().mkdir(parents=True, exist_ok=True)
    for name in MATCHES:
        checkpoint = cache_folder() / f"strength-{name}-{seconds}.txt"
        pairs = list(map(float, checkpoint.read_text().split())) if checkpoint.exists() else []
        for deal in range(len(pairs), games // 2):
            pairs.append(sum(search_scores(name, deal, seat, seconds) for seat in (0, 1)) / 2)
            with checkpoint.open("a") as file:
                print(pairs[-1], file=file)
        checkpoint.unlink()
        margin = 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
        share = statistics.mean(pairs)
        print(f"{name:<10} {share:.1%} ± {margin:.1%} in {2 * len(pairs)} games", flush=True)


if __name__ == "__main__":
    main(*(kind(text) for kind, text in zip((int, float), sys.argv[1:], strict=False)))
