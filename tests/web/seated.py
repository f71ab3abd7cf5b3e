"""Tables whose seats are players', as browsers make them."""

from tests.web.client import accepted
from tinkertable.web.tokens import new_secret

DAYS, MINUTES = {"days": 2}, {"seconds": 300, "increment": 5}


def table_of(*seats, **more):
    """A seat is a player's client, or a bot's name. Give the table as each player reaches it."""
    people = [each for each in seats if not isinstance(each, str)]
    kinds = [each if isinstance(each, str) else "person" for each in seats]
    made = people[0].table(*kinds, claim=False, **more)
    accepted(people[0].post(f"/app/player/tables/{made.id}", {"secrets": [made.owner]}))
    for person in people:
        there = made.via(person)
        there.claim(name=accepted(person.get("/app/player"))["player"]["name"])
        made.tokens |= there.tokens
    return [made.via(person) for person in people]


def begun(table):
    """Have everyone move, which starts the clocks."""
    for _ in table.tokens:
        table.turn()
    table.wait_for_bots()
    return table


def resign(table, seat):
    return table.client.post(f"{table.api}/resign", {}, table.tokens.get(seat))


def sign_in(browser, code, **more):
    return browser.post("/app/devices", {"code": code, "key": new_secret()} | more)


def new_code(player, kind="link"):
    return accepted(player.post("/app/player/codes", {"kind": kind}))["code"]


def second_device(world, player):
    browser = world.client()
    accepted(sign_in(browser, new_code(player)))
    return browser


def my_tables(player):
    return [table["id"] for table in accepted(player.get("/app/player/tables"))["tables"]]


def progress(player, game="ingenious"):
    found = accepted(player.get("/app/player/progress"))
    return next(each for each in found if each["game"] == game)


def challenge(player, **more):
    """Make a table, and challenge the player's one opponent to it."""
    table = player.table(claim=False, **more)
    table.claim(name=accepted(player.get("/app/player"))["player"]["name"])
    (rival,) = accepted(player.get("/app/player/opponents"))
    accepted(player.post(f"{table.app}/challenges", {"player": rival["id"]}, table.owner))
    return table
