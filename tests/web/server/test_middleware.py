"""Other sites, proxies, oversized requests and nonsense."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus

from tests.web.client import accepted, error_of

NEW_TABLE = {"game": "ingenious", "seats": ["person"]}
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1", ""])
def test_another_sites_page_cannot_act(api, origin):
    answer = api.post("/api/tables", NEW_TABLE, headers={"Origin": origin})
    assert error_of(answer) == (403, "other_site")
    assert "access-control-allow-origin" not in answer.headers
    with pytest.raises(InvalidStatus, match="403"), api.table().connect(origin=origin):
        pass


def test_a_form_cannot_pass_for_json(api):
    answer = api.post(
        "/api/tables", content=json.dumps(NEW_TABLE), headers={"Content-Type": "text/plain"}
    )
    assert error_of(answer) == (400, "malformed")
    assert "application/json" in answer.json()["message"]


@pytest.mark.parametrize(
    "host", ["other.example", "127.0.0.1.other.example:80", "local.example.", "a b"]
)
def test_a_name_that_a_stranger_could_point_here_is_refused(api, host):
    assert error_of(api.get("/", headers={"Host": host})) == (400, "unknown_host")


@pytest.mark.parametrize(
    "host", ["localhost:1", "192.168.1.7:8642", "[::1]:5", "Laptop.local", "laptop"]
)
def test_addresses_and_home_names_are_served(api, host):
    accepted(api.post("/api/tables", NEW_TABLE, headers={"Host": host, "Origin": f"http://{host}"}))


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-For": "127.0.0.1"}, {"Host": "localhost"}])
def test_coming_from_loopback_does_not_make_the_host(api, headers):
    assert not accepted(api.get("/app/server", headers=headers))["host"]
    assert error_of(api.post("/app/network", {"open": True}, headers=headers)) == (403, "not_host")


def test_pages_are_compressed_have_security_headers_and_are_revalidated(api):
    page, script = api.get("/"), api.get("/static/main.js")
    assert page.headers["content-type"].startswith("text/html")
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "cross-origin-opener-policy" not in page.headers  # an error on plain HTTP
    assert script.headers["content-encoding"] == "gzip"
    again = api.get("/static/main.js", headers={"If-None-Match": script.headers["etag"]})
    assert (again.status_code, again.headers["cache-control"]) == (304, "no-cache")
    assert api.get(api.table().api).headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    "path", ["/static/%2e%2e/app.py", "/static/%00", "/api/tables/%00", "/api"]
)
def test_what_is_not_served_is_not_found(api, path):
    assert error_of(api.get(path))[0] == 404


@pytest.mark.parametrize("declared", [True, False])
def test_an_oversized_body_is_refused(api, declared):
    pieces = [b" " * 100_000] * 3
    answer = api.post("/api/tables", content=b"".join(pieces) if declared else iter(pieces))
    assert error_of(answer) == (413, "too_large")


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff\xfe\xfd", b"[" * 50_000, b"9" * 9000, b"null"],
    ids=lambda body: repr(body[:5]),
)
def test_a_body_that_is_no_json_object_is_refused(api, body):
    assert error_of(api.post("/api/tables", content=body, headers=JSON)) == (400, "malformed")


AWKWARD = st.sampled_from(["\ud800", "\0", "{x}", "", 2**70, -1, 0, 1, float("nan"), float("inf")])
ANYTHING = st.recursive(
    AWKWARD | st.none() | st.booleans() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(AWKWARD, inner, max_size=2),
    max_leaves=3,
)
CARDS = [
    {"id": "a", "name": "A", "level": "1", "colour": "red", "red": "1"},
    *({"id": name, "level": "inventor"} for name in "bc"),
]
RECORD = {
    "format": 1,
    "game": "gizmos",
    "players": 2,
    "options": {"cards": CARDS},
    "events": ["inventor b"],
    "names": ["A", "B"],
}


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def test_no_value_in_any_field_of_any_route_breaks_the_server(api, full):
    table = api.table(claim=False)
    table.claim()
    bodies = {
        "/api/tables": {"game": "gizmos", "seats": ["person"] * 2, "options": {"cards": CARDS}},
        f"{table.api}/seats": {"invite": table.invite, "name": "A", "seat": 1},
        f"{table.api}/moves": {"number": 0, "move": "pass"},
        f"{table.app}/proposals": {"kind": "bot", "seat": 0, "bot": "random"},
        f"{table.app}/answers": {"proposal": 1, "agree": True},
        f"{table.app}/links": {"seat": 0},
        "/app/summaries": {"tables": [{"id": table.id, "tokens": ["x"]}]},
        "/app/qr": {"text": "x"},
        "/app/games/gizmos/components": {"options": {"cards": CARDS}},
        "/app/records": RECORD,
        "/app/frames": {"record": RECORD, "moves": 0, "seat": 0, "log_from": 0, "move": "invent"},
    }

    @settings(max_examples=60)
    @given(ANYTHING)
    def replace_each_field(value):
        for path, valid in bodies.items():
            body = json.loads(json.dumps(valid))
            for container, key in list(places_in(body)):
                container[key], original = value, container[key]
                answer = api.post(
                    path, token=table.tokens[0], content=json.dumps(body), headers=JSON
                )
                assert answer.status_code == 200 or error_of(answer)[0] < 500, (path, body)
                container[key] = original

    for value in ("\ud800", "\0", 2**70):
        replace_each_field.hypothesis.inner_test(value)
    if full:
        replace_each_field()
