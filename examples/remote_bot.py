"""A bot that plays at a table over HTTP, with nothing but Python's own library.

python examples/remote_bot.py http://127.0.0.1:8642              starts a game against greedy
python examples/remote_bot.py "http://…/#/t/TABLE/join/INVITE"   joins by an invite link
"""

import json
import random
import re
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen


def choose(view: dict[str, Any], moves: list[str]) -> str:
    """Your bot goes here."""
    return random.choice(moves)


def call(url: str, body: object = None, token: str = "") -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(url, data, headers), timeout=120) as answer:
            return json.load(answer)
    except HTTPError as error:
        details = json.load(error)
        if "Retry-After" in error.headers:
            time.sleep(int(error.headers["Retry-After"]))
            return call(url, body, token)
        if details["code"] == "stale_number":  # A move was taken back meanwhile.
            return None
        sys.exit(details["message"])


link = urlsplit(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
tables = f"{link.scheme}://{link.netloc}/api/tables"
if invited := re.match(r"/t/(?P<id>\w+)/join/(?P<invite>[\w-]+)", link.fragment):
    made = invited.groupdict()
else:
    made = call(tables, {"game": "ingenious", "seats": ["person", "greedy"]})
table = f"{tables}/{made['id']}"
me = call(f"{table}/seats", {"invite": made["invite"], "name": "Remote bot"})

while not (now := call(table, token=me["token"]))["over"]:
    if now["to_move"] == me["seat"] and (moves := call(f"{table}/legal-moves", token=me["token"])):
        move = choose(now["view"], moves)
        call(f"{table}/moves", {"number": now["number"], "move": move}, me["token"])
    else:
        time.sleep(0.05)  # The socket in docs/http.md saves the polling.
print(f"Seat {me['seat']} finished with rank {now['view']['ranks'][me['seat']]}.")
