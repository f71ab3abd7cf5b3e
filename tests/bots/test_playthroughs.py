"""`greedy` and `search` are the yardsticks of strength, so their play never changes."""

import json
from pathlib import Path

import pytest

import tinkertable as tt

LINES = (Path(__file__).parents[1] / "data" / "playthroughs.jsonl").read_text().splitlines()
PLAYTHROUGHS = {
    f"{each['record']['game']}-{each['bot']}-{each['seed']}": each
    for each in map(json.loads, LINES)
}


@pytest.mark.parametrize("label", PLAYTHROUGHS)
def test_yardstick_plays_its_recorded_games(label):
    expected = PLAYTHROUGHS[label]
    seed, record = expected["seed"], expected["record"]
    name, players, options = record["game"], record["players"], record["options"]
    game = tt.new_game(name, players, seed, **options)
    bots = [tt.new_bot(expected["bot"], seed + seat) for seat in range(players)]
    while not game.is_over:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    assert game.record()["events"] == record["events"]
    batch = tt.simulate(name, players, 3, [expected["bot"]] * players, seed, **options)
    assert {"scores": batch.scores.tolist(), "moves": batch.moves.tolist()} == expected["batch"]
