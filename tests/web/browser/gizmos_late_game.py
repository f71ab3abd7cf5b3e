"""A game of Gizmos for four at its fullest, and a table that goes on from it."""

import functools

import tinkertable as tt
from tinkertable.core.snapshot import count_moves

BUILT, HANDS = 15, (6, 4, 7, 3)


def _choose(view, bot):
    """Play as the bot does, but only up to fifteen gizmos, and keep the hand full."""
    player = view.to_json()["position"]["players"][view.seat]
    legal = [str(move) for move in view.legal_moves()]
    reserves = [move for move in legal if move.startswith("reserve")]
    room = HANDS[view.seat] - len(player["hand"])
    if reserves and room > 0:
        return reserves[-1]
    builds = [move for move in legal if move.startswith("build")]
    move = str(bot.choose(view))
    if builds and len(player["machine"]) < BUILT:
        return move if move in builds else builds[-1]
    if move in builds or move in reserves:
        return "skip" if "skip" in legal else "take RBGY"
    return move


def _play_round(game):
    bot = tt.new_bot("greedy", 1)
    for seat in range(game.players):
        while game.to_move == seat:
            game.play(_choose(game.view(seat), bot))


@functools.cache
def late_record():
    """Seat 0 is to move, and everyone has fifteen gizmos and a full hand."""
    game = tt.new_game("gizmos", 4, seed=11, cards="standard-1")
    wanted = [(BUILT, hand) for hand in HANDS]
    for _ in range(200):
        _play_round(game)
        players = game.view(None).to_json()["position"]["players"]
        if [(len(each["machine"]), len(each["hand"])) for each in players] == wanted:
            break
    else:
        raise AssertionError("The game never filled up.")
    return game.record()


def play_on(visitor, record, seats, names, moves=10_000):
    visitor.open("#/nowhere")
    made = visitor.api("/app/reviews/tables", {"record": record, "moves": moves, "seats": seats})
    return visitor.sit(made["id"], made["invite"], names)


@functools.cache
def last_return(parts):
    """Count the moves before the last time that seat 0 had at least so many parts to return."""
    game = tt.Game.from_record(late_record(), seed=0)
    while True:
        position = game.view(None).to_json()["position"]
        if (game.to_move, position["phase"]) == (0, "discard") and position["amount"] >= parts:
            return count_moves(game)
        game.undo()
