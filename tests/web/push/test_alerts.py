"""Alerts, as a push service on loopback receives them."""

import pytest
from sqlalchemy import select

from tests.web.client import accepted, error_of
from tests.web.handed_time import World, socket_of
from tests.web.push_service import PushService
from tests.web.seated import DAYS, begun, challenge, resign, second_device, table_of
from tinkertable.web.model.clock import DAY
from tinkertable.web.push.hosts import is_allowed
from tinkertable.web.push.sender import CLAIM_SECONDS, PRESENT_SECONDS
from tinkertable.web.push.texts import TITLES
from tinkertable.web.storage import alerts, schema

TURN = "Your turn"


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def world(service):
    with World(push_hosts=(service.origin,)) as running:
        yield running


@pytest.fixture
def game(world, service):
    """A slow game in which Ada has just moved, and Bo's mailbox, to which nothing has been sent."""
    ada, bo = world.player("Ada"), world.player("Bo")
    table, mailbox = begun(table_of(ada, bo, clock=DAYS)[0]), service.subscribe(bo)
    table.turn()
    return table, mailbox


def queued(world):
    return [kind for (kind,) in world.sql(select(schema.alerts.c.kind).order_by("kind"))]


def test_a_turn_is_sent_once_to_each_device_in_its_language_and_holds_no_secret(database, service):
    with World(database, push_hosts=(service.origin,)) as world:
        ada, bo = world.player("Ada"), world.player("Bo")
        own = service.subscribe(ada)
        mailboxes = [service.subscribe(bo), service.subscribe(second_device(world, bo), "fa")]
        table, _ = table_of(ada, bo)
        table.turn(), world.run_jobs(), world.run_jobs()
    assert own.messages == []
    assert [mailbox.messages for mailbox in mailboxes] == [
        [{"title": title, "body": "Ingenious · Ada", "lang": language, "table": table.id}]
        for language, title in (("en", TURN), ("fa", "نوبت شماست"))
    ]


def test_every_language_of_the_app_has_every_title(pytestconfig):
    folder = pytestconfig.rootpath / "src/tinkertable/web/static/strings"
    assert set(TITLES) == {path.stem for path in folder.iterdir()}
    assert all(titles.keys() == TITLES["en"].keys() for titles in TITLES.values())


def test_nothing_is_queued_for_those_who_have_not_asked(world):
    table = begun(table_of(world.player(), world.player(), clock=DAYS)[0])
    accepted(resign(table, 0))
    assert queued(world) == []


def test_time_running_short_and_the_result_follow(world, game):
    _, mailbox = game
    for days in (0, 1.4, 0.2):
        world.pass_time(days * DAY), world.run_jobs()
    assert int(mailbox.headers["TTL"]) == pytest.approx(0.4 * DAY, abs=2)
    world.pass_time(DAY), world.run_jobs()
    assert mailbox.titles() == [TURN, "Your time is running short", "You ran out of time"]


def test_running_out_among_three_is_told_at_once(world, service):
    players = [world.player() for _ in range(3)]
    begun(table_of(*players, clock=DAYS)[0])
    mailbox = service.subscribe(players[0])
    world.pass_time(3 * DAY), world.run_jobs()
    assert mailbox.titles() == ["You ran out of time"]


def test_a_challenge_and_a_rematch_are_sent(world, game):
    table, mailbox = game
    accepted(resign(table, 0)), world.run_jobs()
    accepted(table.post(0, "rematch")), world.run_jobs()
    challenge(table.client), world.run_jobs()
    assert mailbox.titles() == ["You won", "A rematch is waiting", "You have been challenged"]


@pytest.mark.parametrize("first_answers", [[], [503]])
def test_none_is_sent_for_a_turn_that_has_been_played(world, game, first_answers):
    table, mailbox = game
    mailbox.answers += first_answers
    if first_answers:
        world.run_jobs()
    table.turn()
    world.pass_time(1.9 * DAY), world.run_jobs()
    assert (mailbox.messages, queued(world)) == ([], [])


def test_an_alert_waits_a_while_for_someone_who_has_the_table_open(world, game):
    table, mailbox = game
    with socket_of(table, table.tokens[1]) as socket:
        socket.next(), world.run_jobs()
        assert mailbox.messages == []
        world.now += PRESENT_SECONDS  # whether or not any clock counts them
        world.run_jobs()
        accepted(resign(table, 0)), world.run_jobs()
    world.pass_time(60), world.run_jobs()
    assert mailbox.titles() == [TURN]


@pytest.mark.parametrize("answer", [429, 500, 503, None])
def test_a_service_that_is_busy_or_hangs_up_is_tried_again_ever_later(world, game, answer):
    _, mailbox = game
    mailbox.answers += [answer] * 2
    posts = []
    for seconds in (0, 1, 1, 3, 1):
        world.pass_time(seconds), world.run_jobs()
        posts.append(mailbox.posts)
    assert (posts, mailbox.titles()) == ([1, 1, 2, 2, 3], [TURN])


def test_retry_after_is_heeded(world, game):
    _, mailbox = game
    mailbox.answers.append((429, {"Retry-After": "120"}))
    for seconds, titles in ((0, []), (119, []), (1, [TURN])):
        world.pass_time(seconds), world.run_jobs()
        assert mailbox.titles() == titles


@pytest.mark.parametrize(
    ("answer", "kept"),
    [(202, True), (400, True), (403, True), (413, True), (404, False), (410, False)],
)
def test_a_refusal_ends_the_alert_and_a_dead_subscription_is_dropped(world, game, answer, kept):
    _, mailbox = game
    mailbox.answers.append(answer)
    world.run_jobs(), world.pass_time(3600), world.run_jobs()
    assert (mailbox.posts, queued(world)) == (1, ["hurry"] * kept)
    assert len(world.sql(select(schema.subscriptions))) == kept


def test_a_redirect_is_not_followed(world, game, service):
    (_, mailbox), elsewhere = game, service.new_mailbox("")
    mailbox.answers.append((307, {"Location": elsewhere.info["endpoint"]}))
    world.run_jobs()
    assert (mailbox.posts, elsewhere.posts) == (1, 0)


def test_an_alert_whose_sender_died_is_sent_by_the_next(world, game):
    for number in world.portal.call(
        world.registry.store.read, alerts.due_alerts, now := world.registry.time.now()
    ):
        assert world.portal.call(
            world.registry.store.write, alerts.claim, number, now, CLAIM_SECONDS
        )
    world.restart(), world.run_jobs()
    assert game[1].messages == []
    world.pass_time(CLAIM_SECONDS), world.run_jobs()
    assert game[1].titles() == [TURN]


def test_a_host_that_is_no_longer_allowed_is_not_posted_to(game):
    with World() as strict:
        strict.run_jobs()
        assert (game[1].posts, queued(strict)) == (0, [])


def test_a_subscription_needs_an_allowed_host_real_keys_and_a_player(world, service):
    ada, sound = world.player(), service.new_mailbox("").info | {"language": "en"}
    for changes, code in [
        ({"endpoint": "http://127.0.0.1:1/x"}, "unknown_push_host"),
        *(({"p256dh": key}, "malformed") for key in ("=", "AAAA", "é" * 87)),
        *(({"p256dh": key + "A" * 86}, "bad_subscription") for key in "AB"),
        ({"language": "xx"}, "unknown_language"),
    ]:
        assert error_of(ada.post("/app/player/push", sound | changes)) == (400, code)
    assert error_of(world.client().post("/app/player/push", sound)) == (401, "no_player")


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.evil.example/a", False),
        ("https://evilpush.apple.com/a", False),
        ("https://fcm.googleapis.com@evil.example/a", False),
        ("https://evil.example\\@fcm.googleapis.com/a", False),
        ("https://evil.example/https://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: evil.example", False),
    ],
)
def test_only_known_push_services_are_allowed(endpoint, allowed):
    assert is_allowed(endpoint, ()) == allowed
