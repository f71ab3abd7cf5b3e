"""A player across devices, challenges, chat, ratings and alerts, as people use them."""

import json
import re
import shutil
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from scripts.serving import Server
from tests.compatibility.test_first_release import DATA, EXPECTED
from tests.web.browser.password_proxy import CREDENTIALS, PasswordProxy
from tests.web.browser.test_multiplayer import from_menu
from tests.web.browser.visitor import HOME_NAME
from tests.web.client import eventually

pytestmark = pytest.mark.full

# A headless browser has no push service and no tray, so these stand in for them.
SUBSCRIBE = """Object.defineProperty(Notification, "permission", { value: "granted" });
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const { endpoint, ...keys } = await newMailbox(applicationServerKey);
    return { toJSON: () => ({ endpoint, keys }) };
};"""
TRAY = """() => {
    self.shown = [];
    registration.showNotification = (title, { body, tag }) => shown.push({ title, body, tag });
}"""
CLICK = """(tag) => new Promise((resolve) => {
    clients.openWindow = resolve;
    const parts = { notification: { tag, close() {} }, waitUntil() {} };
    dispatchEvent(Object.assign(new Event("notificationclick"), parts));
})"""


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name, exact=True)


def confirm(visitor, name):
    visitor.dialog.get_by_role("button", name=name, exact=True).click()


def test_games_follow_a_player_to_another_device_until_it_is_signed_out(visit):
    laptop, phone = visit(), visit(phone=True).tolerate("status of 40[13]")
    laptop.open().page.locator(".play").first.click()
    laptop.settled("mine")
    table = laptop.page.url.rpartition("/")[2]
    laptop.page.evaluate("localStorage.clear()")  # as Safari does after a week
    laptop.open("#/account").page.get_by_role("textbox", name="Your name").fill("Ada")
    laptop.button("Save").click()
    laptop.button("Show a link").click()
    address = laptop.dialog.get_by_role("textbox", name="Link").input_value()
    laptop.inspect("device-link")
    laptop.page.keyboard.press("Escape")

    phone.page.goto(address)
    expect(phone.page.locator("form")).to_contain_text("signed in as Ada")
    phone.button("That is me").click()
    link(phone, "Next game").click()
    phone.settled("mine")
    phone.table = table
    phone.finish_turn()
    phone.api("/app/player/changes", {"name": "Grace"})
    stale = "async () => (await (await import('/static/net/player.js')).ensurePlayer()).name"
    assert laptop.page.evaluate(stale) == "Grace"
    laptop.page.reload()
    expect(laptop.button("Sign out")).to_have_count(2)
    laptop.inspect("account")
    laptop.page.locator(".setting", has_not_text="This device").get_by_text("Sign out").click()
    confirm(laptop, "Sign out")
    expect(phone.page.locator(".bar-status")).to_have_text("Watching")
    assert phone.tokens() == []

    laptop.button("Make a code").click()
    code = laptop.dialog.locator("code").inner_text()
    phone.open("#/me")
    link(phone, "Sign in").click()
    for typed in (address, code.lower()):
        phone.page.get_by_label("Code").fill(typed)
        phone.button("Next").click()
        if typed == address:
            expect(phone.page.locator(".toast.error")).to_contain_text("has been used")
    phone.button("That is me").click()
    expect(phone.page.locator(".table-list li")).to_have_count(1)

    with phone.page.expect_download() as download:
        phone.open("#/account").button("Download").click()
    assert [each["id"] for each in json.loads(download.value.path().read_text())["tables"]] == [
        table
    ]
    phone.button("Delete").click()
    confirm(phone, "Delete")
    expect(phone.page.locator(".game-card").first).to_be_visible()
    assert phone.api("/app/player") == {"player": None}


def test_a_challenge_leads_to_a_rated_game_with_talk_and_then_to_a_rating(visit):
    ada = visit().start("gizmos", ["person"] * 2)
    bea = visit().sit(ada.table, ada.invite, ["Bea"])
    for visitor, name in ((ada, "Ada"), (bea, "Bea")):
        visitor.api("/app/player/changes", {"name": name})
    ada.open().click_icon("people", ada.page.locator(".game-card").nth(1))
    ada.dialog.get_by_label("Player 2", exact=True).select_option(label="A friend")
    ada.dialog.get_by_label("Name of player 2").select_option(label="Challenge Bea")
    ada.dialog.get_by_role("switch", name="Draw the seat order").uncheck()
    ada.dialog.get_by_role("switch", name="Rated").check()
    ada.inspect("form-rated")
    ada.button("Start the game").click()
    expect(ada.page.locator(".banner")).to_contain_text("Waiting for Bea")
    bea.open().page.get_by_text("A challenge for you").click()
    expect(bea.page.locator(".terms")).to_have_text("3 days a move · Rated")
    bea.inspect("challenge")
    bea.button("Accept").click()
    bea.settled("theirs")
    ada.table = bea.table = ada.page.url.rpartition("/")[2]
    expect(ada.button("Hint").or_(ada.button("Undo"))).to_have_count(0)

    said = "<img src=x onerror=alert(1)> good luck"
    ada.button("Chat").click()
    ada.page.keyboard.type(said + "\n")
    expect(bea.page.locator(".toast").last).to_have_text(f"Ada: {said}")
    bea.page.locator(".unread").click()
    expect(bea.dialog.locator(".messages span")).to_have_text([said])
    bea.inspect("chat")
    bea.button("Mute Ada").click()
    expect(bea.dialog.locator(".messages span")).to_have_count(0)
    for visitor in (ada, bea):
        visitor.page.keyboard.press("Escape")
        visitor.move_by_api()

    from_menu(bea, "Resign")
    confirm(bea, "Resign")
    expect(ada.page.locator(".result")).to_contain_text("You win!")
    expect(ada.board).to_contain_text("Bea resigned.")
    expect(ada.page.locator(".new-rating")).to_have_text(re.compile(r"Rating 1\d{3} \(\+\d+\)"))
    ada.inspect("resigned")
    link(ada, "Review").click()
    expect(ada.page.locator(".breakdown")).to_be_visible()
    expect(ada.page.locator(".review-summary")).to_contain_text("Bea resigned.")
    ada.open("#/me")
    expect(ada.page.locator(".chart")).to_have_count(2)
    expect(ada.page.get_by_role("row", name="Bea")).to_contain_text("100")
    ada.inspect("profile")
    link(ada, "Ladder").click()
    ada.page.get_by_role("switch").click()
    expect(ada.page.locator(".rungs .own")).to_contain_text("Ada")
    ada.inspect("ladder")


def test_a_tick_leaves_a_prepared_move_alone_and_an_early_game_can_be_aborted(visit):
    me = visit()
    me.page.clock.install()
    me.start("ingenious", ["person", "random"], clock={"seconds": 300, "increment": 5})
    me.finish_turn()
    running = me.page.locator(".clock.running b")
    expect(running).to_have_text(re.compile("^(5:00|4:5.)$"))
    confirming = me.choose_hint()
    me.page.clock.fast_forward(3000)
    expect(running).not_to_have_text("5:00")
    me.inspect("clocks")
    confirming.click()
    me.settled("mine", after=2)
    me.open(f"#/t/{me.table}/replay").settled()
    me.click_icon("forward")
    expect(me.page.locator(".counter")).to_contain_text("Took")

    me.start("ingenious", ["person"] * 2)
    from_menu(me, "Abort the game")
    confirm(me, "Abort the game")
    expect(me.page.locator(".result")).to_contain_text("The game was aborted")
    me.inspect("aborted")


def test_an_alert_reaches_the_service_worker_with_the_tab_closed(visit, push_service):
    ada = visit().start("ingenious", ["person"] * 2)
    bea, mailboxes = visit(language="it"), []
    bea.context.grant_permissions(["notifications"])
    bea.context.add_init_script(SUBSCRIBE)
    bea.context.expose_function(
        "newMailbox",
        lambda key: mailboxes.append(push_service.new_mailbox(key)) or mailboxes[-1].info,
    )
    bea.sit(ada.table, ada.invite, ["Bea"])
    assert (mailboxes, bea.context.service_workers) == ([], [])
    bea.open("#/account").page.get_by_role("switch").click()
    bea.page.wait_for_function("() => localStorage.getItem('tinkertable.push')")
    bea.page.close()
    ada.finish_turn()
    eventually(lambda: mailboxes[0].messages)

    bea.page = bea.context.new_page()
    bea.page.goto(f"{bea.url}/static/art/logo.svg")  # which runs none of the app
    session, found = bea.context.new_cdp_session(bea.page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    session.send("ServiceWorker.enable")
    eventually(lambda: bea.page.evaluate("1") and found)
    message = {"origin": bea.url, "registrationId": found[0]["registrationId"]}
    (worker,) = bea.context.service_workers
    worker.evaluate(TRAY)
    session.send("ServiceWorker.deliverPushMessage", message | {"data": mailboxes[0].data.decode()})
    shown = eventually(lambda: worker.evaluate("shown"))
    assert shown == [{"title": "Tocca a te", "body": "Ingenious · Ada", "tag": ada.table}]
    bea.page.goto(worker.evaluate(CLICK, ada.table))
    bea.page.wait_for_selector(".layout[data-turn=mine]")
    found = session.send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"]) == ([], "standalone")
    assert [
        bea.page.request.get(urljoin(found["url"], icon["src"])).ok for icon in manifest["icons"]
    ] == [True] * 2


def test_on_plain_http_the_switch_says_why_it_cannot_work(visit, server):
    me = visit(f"http://{HOME_NAME}:{server.port}").open()
    me.button("Settings").click()
    expect(me.dialog.locator(".note")).to_contain_text("only over HTTPS")
    expect(me.dialog.get_by_role("switch", name="Alerts with the tab closed")).to_be_disabled()


def test_the_app_works_behind_a_proxy_that_asks_for_a_password(visit, server):
    with PasswordProxy(server.port) as proxy:
        me = visit(proxy.url, http_credentials=CREDENTIALS)
        me.open().page.locator(".play").first.click()
        me.settled("mine")
        me.play_hint()
        me.context.close()


def test_a_browser_of_the_first_release_keeps_its_seats_and_games(visit, tmp_path):
    shutil.copy(DATA / "tables.sqlite", tmp_path)
    saved = EXPECTED["tables"]
    held = json.dumps({f"/{each['id']}": {"tokens": each["tokens"]} for each in saved})
    with Server(tmp_path) as server:
        me = visit(server.url).open("#/nowhere")
        for stored in (held, "{}"):
            me.page.evaluate("text => localStorage.setItem('tinkertable.tables', text)", stored)
            me.open().page.reload()
            expect(me.page.locator(".table-list li")).to_have_count(len(saved))
            me.page.wait_for_load_state("networkidle")
        playing = next(each for each in saved if not each["status"]["over"])
        assert len(me.go_to(playing["id"]).tokens()) == len(playing["tokens"])
        me.context.close()
