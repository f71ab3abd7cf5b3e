"""Several people at one table: invitations, consent, seats that move, and one shared screen."""

import pytest
from playwright.sync_api import expect

from scripts.serving import Server
from tests.web.browser.visitor import HOME_NAME, games_with_quick

HOSTILE_NAMES = ["<b>Zoë</b>", "علی", "<img src=x onerror=alert(1)>", "{name} $& ${1}"]


def two_people(visit, game="gizmos", url=None):
    ada = visit(url).start(game, ["person", "person"])
    return ada, visit(url).sit(ada.table, ada.invite, ["Bea"])


def link_in(visitor):
    return visitor.dialog.get_by_role("textbox", name="Link").input_value()


def from_menu(visitor, item):
    visitor.button("Menu").click()
    visitor.dialog.get_by_text(item, exact=True).click()


def let_a_bot_play(visitor):
    visitor.button("Let a bot play").click()
    visitor.dialog.locator(".dialog-foot").get_by_text("Let a bot play").click()


@pytest.mark.full
def test_a_friend_joins_over_plain_http_under_another_name(visit, server):
    url = f"http://{HOME_NAME}:{server.port}"
    ada = visit(url).start("gizmos", ["person", "person"], open_invitation=True)
    assert ada.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    expect(ada.dialog.get_by_role("img", name="QR code")).to_be_visible()
    ada.button("Copy").click()
    expect(ada.dialog.get_by_role("alert")).to_have_text("The link is copied.")

    bea = visit(url, phone=True)
    bea.page.goto(link_in(ada))
    bea.page.get_by_label("Your name").fill("Bea")
    bea.page.keyboard.press("Enter")
    assert bea.settled() == "theirs"
    assert "join" not in bea.page.url
    expect(ada.dialog).to_be_hidden()
    expect(ada.page.locator(".log")).to_contain_text("Bea sat down.")

    ada.button("Hint").click()
    bea.button("Agree").click()
    expect(ada.page.locator(".log")).to_contain_text("Hints are now allowed.")
    expect(ada.page.locator(".move-card").first).to_be_visible()
    ada.play_hint()
    bea.expect_moves(ada.moves)
    expect(bea.page.locator("#announcements")).to_contain_text("Ada: ")


@pytest.mark.full
def test_only_the_host_opens_the_home_network(visit, own_server):
    host = visit(own_server.url).start("gizmos", ["person", "person"], open_invitation=True)
    expect(host.dialog).to_contain_text("open the host’s link")
    expect(host.button("Allow my home network")).to_be_hidden()

    for key in (own_server.host_key, "wrong"):
        host.open(f"#host={key}")
        expect(host.page).to_have_url(f"{host.url}/")
    host.page.locator(".table-list li a").click()
    host.button("Allow my home network").click()
    expect(host.dialog.get_by_role("img", name="QR code")).to_be_visible()
    assert link_in(host).startswith(f"http://127.0.0.2:{own_server.port}/#/t/")
    friend = visit()
    friend.page.goto(link_in(host))
    friend.button("Take a seat").click()
    assert friend.settled() == "theirs"


@pytest.mark.full
def test_a_take_back_needs_the_other_persons_consent(visit):
    ada, bea = two_people(visit, "ingenious")
    ada.move_by_api()
    ada.expect_moves(1)
    ada.button("Undo").click()
    expect(bea.page).to_have_title("● A question for you · Ingenious · Tinkertable")
    bea.button("No").click()
    expect(ada.page.locator(".log")).to_contain_text("Bea turned the request down.")
    assert ada.moves == 1

    ada.button("Undo").click()
    bea.button("Agree").click()
    for visitor in (ada, bea):
        visitor.expect_moves(0)
    assert (ada.settled(), bea.settled()) == ("mine", "theirs")


@pytest.mark.full
def test_a_hint_that_was_dismissed_can_be_asked_for_again(visit):
    me = visit().start("gizmos")
    confirm = me.choose_hint()
    confirm.press("Escape")
    expect(confirm).to_be_hidden()
    expect(me.choose_hint()).to_be_enabled()


@pytest.mark.full
def test_against_a_bot_hints_and_undo_need_nobody(visit):
    me = visit().start("ingenious")
    me.play_hint()
    me.settled("mine")
    me.button("Undo").click()
    me.expect_moves(0)
    expect(me.page.locator(".log .move")).to_have_count(0)


@pytest.mark.full
def test_a_seat_moves_to_another_device_and_everyone_is_told(visit):
    ada, bea = two_people(visit)
    ada.button("Players").click()
    ada.button("New link").click()
    expect(ada.dialog).to_contain_text("The seat of Bea")
    phone = visit(phone=True)
    phone.page.goto(link_in(ada))
    phone.button("Play on this device").click()
    phone.settled()
    for visitor in (ada, bea):
        expect(visitor.page.locator(".log")).to_contain_text("Bea’s seat moved to another device.")
    expect(bea.page.locator(".bar-status")).to_have_text("Watching")
    assert bea.tokens() == []


@pytest.mark.full
def test_a_spectator_watches_until_the_table_is_deleted(visit):
    me = visit().start("ingenious")
    me.button("Players").click()
    me.button("Link for spectators").click()
    expect(me.dialog).to_contain_text("Anyone with this link")
    watcher = visit()
    watcher.page.goto(link_in(me))
    assert watcher.settled() == "theirs"
    expect(watcher.button("Hint")).to_be_hidden()

    me.page.reload()
    from_menu(me, "Delete this table")
    me.button("Delete").click()
    expect(watcher.page.get_by_role("alert")).to_contain_text("has been deleted")
    expect(me.page.locator(".game-card").first).to_be_visible()


@pytest.mark.full
def test_i_can_leave_my_seat_to_a_bot_and_take_it_back(visit):
    ada, bea = two_people(visit)
    from_menu(ada, "Leave my seat to a bot")
    ada.dialog.get_by_role("button", name="Leave my seat to a bot").click()
    bea.settled("mine")
    expect(bea.board).to_contain_text("Ada (bot)")
    ada.button("Take the seat back").click()
    expect(bea.board).not_to_contain_text("Ada (bot)")


@pytest.mark.full
def test_an_absent_seat_goes_to_a_bot_only_when_the_others_agree(visit, own_server):
    ada = visit(own_server.url).start("gizmos", ["person"] * 3)
    bea, cy = (visit(own_server.url).sit(ada.table, ada.invite, [name]) for name in ("Bea", "Cy"))
    ada.page.close()
    let_a_bot_play(bea)
    expect(cy.page.locator(".banner")).to_contain_text("Bea suggests that a bot play for Ada.")
    assert bea.moves == 0
    cy.button("Agree").click()
    assert bea.settled("mine") == "mine"


@pytest.mark.full
def test_two_absent_people_cannot_hold_up_the_table_for_ever(visit, tmp_path):
    with Server(tmp_path / "server", "--limit", "absent_seconds=0.5") as server:
        away = visit(server.url).start("gizmos", ["person"] * 3, names=["Ada", "Bea"])
        away.page.close()
        cy = visit(server.url).sit(away.table, away.invite, ["Cy"])
        let_a_bot_play(cy)
        expect(cy.page.locator(".banner")).to_contain_text("Waiting for Bea.")
        cy.button("Go on without those away").click()
        expect(cy.page.locator(".log")).to_contain_text("A bot now plays for Ada.")
        cy.page.close()


@pytest.mark.full
def test_a_curtain_hides_the_racks_at_one_screen(visit):
    us = visit().start("ingenious", ["person", "person"], names=["Ada", "Bea"])
    assert us.settled() == "curtain"
    us.button("I am Ada").click()
    us.settled("mine")
    us.move_by_api()
    expect(us.button("I am Bea")).to_be_visible()
    expect(us.board).to_have_css("opacity", "0")
    expect(us.board).to_have_attribute("inert", "")
    us.page.keyboard.press("Enter")
    assert us.settled() == "curtain"
    us.page.reload()
    us.button("I am Bea").click()
    assert (us.settled("mine"), us.moves) == ("mine", 1)


@pytest.mark.full
def test_a_shared_screen_shows_a_rack_only_to_whoever_it_has_called(visit):
    us = visit(phone=True).start("ingenious", ["person"] * 3, names=["Ada", "Bea"])
    cy = visit().sit(us.table, us.invite, ["Cy"])
    tiles = us.board.locator("[data-tile]")
    us.button("I am Ada").click()
    us.settled("mine")
    us.button("Hint").click()
    expect(us.page.locator(".banner")).to_contain_text("Do you agree, Bea?")
    assert (us.settled(), tiles.count()) == ("curtain", 0)
    us.inspect("question-at-a-shared-screen")
    us.button("Never mind").click()
    expect(cy.page.locator(".log")).to_contain_text("Ada withdrew the request.")

    for name, token in zip(["Ada", "Bea"], us.tokens(), strict=True):
        us.button(f"I am {name}").click()
        expect(tiles).to_have_count(6)
        us.move_by_api(token)
    us.expect_moves(2)
    expect(tiles).to_have_count(0)
    assert us.settled() == "theirs"
    us.screenshot("someone-elsewhere-thinks")

    link = us.api(f"/app/tables/{us.table}/links", {"seat": 0}, us.tokens()[0])
    cy.api(f"/api/tables/{us.table}/seats", link)
    expect(us.button("I am Bea")).to_be_visible()
    us.page.reload()
    assert (us.settled(), tiles.count()) == ("curtain", 0)


@pytest.mark.full
def test_an_invitation_outlasts_a_stand_in_and_a_move_to_another_device(visit):
    ada = visit().start("gizmos", ["person"] * 2, open_invitation=True)
    invitation = link_in(ada)
    let_a_bot_play(ada)
    expect(ada.page.locator(".log")).to_contain_text("A bot now plays")
    ada.button("Players").click()
    ada.button("Move to another device").click()
    expect(ada.dialog).to_contain_text("The seat of Ada")
    link, phone, friend = link_in(ada), visit(phone=True), visit(phone=True)
    phone.page.goto(link)
    phone.button("Play on this device").click()
    from_menu(phone, "Players and links")
    phone.inspect("players")
    phone.button("Change name").click()
    phone.dialog.get_by_label("Your name").fill("Adele")
    phone.inspect("change-name")
    phone.button("Save").click()
    expect(ada.board).to_contain_text("Adele")
    phone.button("Invite").click()
    expect(phone.dialog.get_by_role("textbox", name="Link")).to_have_value(invitation)

    friend.page.goto(link)
    expect(friend.page.get_by_text("This link has been used")).to_be_visible()
    friend.inspect("used-link")
    friend.page.goto(invitation)
    friend.button("Take a seat").click()
    expect(ada.page.locator(".log")).to_contain_text("sat down")
    expect(ada.board).not_to_contain_text("(bot)")


@pytest.mark.full
def test_someone_with_the_table_open_can_object_to_a_stand_in(visit, tmp_path):
    with Server(tmp_path / "server", "--limit", "absent_seconds=0.01") as server:
        ada, bea = two_people(visit, url=server.url)
        let_a_bot_play(bea)
        ada.button("I am still here").click()
        expect(bea.page.locator(".log")).to_contain_text("Ada is still here")
        for visitor in (ada, bea):
            visitor.page.close()


@pytest.mark.full
def test_a_game_without_secrets_has_no_curtain(visit):
    us = visit().start("gizmos", ["person", "person"], names=["Ada", "Bea"])
    assert us.settled() == "mine"
    us.move_by_api()
    assert us.settled("mine", "curtain", after=0) == "mine"


@pytest.mark.parametrize("game", games_with_quick("gizmos"))
def test_names_stay_text(visit, game):
    me = visit().start(game, ["person"] * 4, names=HOSTILE_NAMES[:1])
    visit().sit(me.table, me.invite, HOSTILE_NAMES[1:])
    me.move_by_api()
    me.button("Players").click()
    for place in (me.board, me.page.locator(".log"), me.dialog):
        for name in HOSTILE_NAMES:
            expect(place).to_contain_text(name)
    assert me.page.locator("img[src=x], b:text-is('Zoë')").count() == 0
    me.open()
    for name in HOSTILE_NAMES[1:]:
        expect(me.page.locator(".table-list li a")).to_contain_text(name)


@pytest.mark.full
def test_a_notification_comes_only_to_someone_who_asked_and_is_elsewhere(visit):
    ada = visit().start("ingenious", ["person", "person"])
    bea = visit()
    # A headless browser shows no notification, and always has the focus.
    bea.page.add_init_script(
        """window.calls = [];
        document.hasFocus = () => false;
        window.Notification = class extends EventTarget {
            static permission = "default";
            static async requestPermission() { return (this.permission = "granted"); }
            constructor(title) { super(); calls.push(title); }
            close() {}
        };"""
    )
    bea.sit(ada.table, ada.invite, ["Bea"])
    ada.button("Hint").click()
    bea.button("No").click()
    assert bea.page.evaluate("calls") == []
    from_menu(bea, "Settings")
    bea.page.get_by_role("switch", name="Notify me of my turn").check()
    ada.finish_turn()
    expect(bea.page).to_have_title("● Your turn · Ingenious · Tinkertable")
    assert bea.page.evaluate("calls") == ["Your turn"]


@pytest.mark.full
def test_sound_can_be_muted(visit):
    me = visit()
    me.page.add_init_script(
        """window.notes = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };"""
    )
    me.start("gizmos").play_hint()
    me.settled("mine")
    assert me.page.evaluate("notes") == 0
    from_menu(me, "Turn sound on")
    me.play_hint()
    me.page.wait_for_function("() => notes > 0")
