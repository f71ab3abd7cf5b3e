"""How seats come to belong to a player, and cease to."""

from collections.abc import Collection
from dataclasses import replace

from tinkertable.web.errors import RequestError
from tinkertable.web.model import endings, seat_actions
from tinkertable.web.model.seating import remember
from tinkertable.web.model.table import Table


def adopt(table: Table, player: str, secrets: Collection[str]) -> Table:
    """Give a player the seats, and the ownership, that these digests prove and nobody else has."""
    seating = table.seating
    for at, seat in enumerate(seating.seats):
        if seat.token in secrets and seat.player is None and not seating.rated:
            table = table.with_seat(at, player=player)
    if seating.owner in secrets and seating.owning_player is None:
        table = table.with_seating(replace(table.seating, owning_player=player))
    return table


def transfer(table: Table, old: str, new: str) -> Table:
    """Give one player's part in a table to another. A challenge is not passed on."""
    for at in table.seating.seats_of(old):
        table = table.with_seat(at, player=new)
    if table.seating.owning_player == old:
        table = table.with_seating(replace(table.seating, owning_player=new))
    return decline(table, old)


def rename(table: Table, player: str, name: str) -> Table:
    """At a shared screen it cannot be told which seat is the player's own, so none is renamed."""
    own = table.seating.seats_of(player)
    return seat_actions.rename(table, own[0], name) if len(own) == 1 else table


def erase(table: Table, player: str, unknown_token: str) -> Table:
    """Leave a player's moves, and nothing else of them. A game under way is given up."""
    for at in table.seating.seats_of(player):
        if not (table.summary.over or table.seating.has_dropped_out(at)):
            table = (endings.resign if table.everyone_has_moved else endings.abort)(table, at)
        chat = tuple(each for each in table.seating.chat if each.seat != at)
        ended = remember(table.seating.ended, unknown_token)  # which frees the seat in a rematch
        table = table.with_seating(replace(table.seating, chat=chat, ended=ended))
        table = table.with_seat(at, player=None, name="", token=unknown_token, link=None)
    if table.seating.owning_player == player:
        table = table.with_seating(replace(table.seating, owning_player=None))
    return decline(table, player)


def challenge(table: Table, player: str, name: str, wanted: int | None) -> Table:
    """Hold a free seat for a player, until they accept or decline it."""
    seating = table.seating
    if seating.seats_of(player) or seating.challenged_seat(player) is not None:
        return table
    table.require_playing()
    at = seating.seat_for_invite(seating.invite, wanted, None)
    if seating.seats[at].challenged is not None:
        raise RequestError("no_free_seat", "Every free seat is held for someone already.")
    return table.with_seat(at, challenged=player, name=name)


def accept(table: Table, player: str, name: str, unknown_token: str) -> Table:
    if table.seating.seats_of(player):  # by this challenge, or by a seat's link
        return decline(table, player)
    table.require_playing()
    if (at := table.seating.challenged_seat(player)) is None:
        raise RequestError("no_challenge", "That challenge is no longer open.")
    return seat_actions.give_seat(table, at, name, unknown_token, player)


def decline(table: Table, player: str) -> Table:
    if (at := table.seating.challenged_seat(player)) is None:
        return table
    table = table.with_seat(at, challenged=None, name="")
    return table if table.summary.over else table.with_notice("challenge_declined", at, at)
