"""The site with the network cut."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.test_pending_taps import hit, titles
from tests.support.browser import PHONE, as_visitor
from tests.support.campaigns import secret_link, sign_up
from tests.support.droids import save, save_again
from tests.support.encounters import new_encounter
from tests.support.portraits import plain
from tests.support.server import eventually
from tests.support.visitors import Visitor

COPIES = """async () => {
  const copies = {};
  for (const name of (await caches.keys()).filter((name) => name.startsWith("pages:"))) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) copies[new URL(key.url).pathname] = await (await cache.match(key))?.text();
  }
  return copies;
}"""


class Cable(ThreadingTCPServer):
    """Carries a browser's connections to the server until it is cut. That stops the worker's too."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Carrier)
        self.port, self.is_cut, self.open = port, False, []
        self.answer_when_cut = b""
        self.url = f"http://127.0.0.1:{self.server_address[1]}"

    def cut(self):
        self.is_cut = True
        while self.open:
            with suppress(OSError):
                self.open.pop().shutdown(socket.SHUT_RDWR)

    def mend(self, page):
        self.is_cut = False
        page.evaluate("dispatchEvent(new Event('online'))")


class Carrier(BaseRequestHandler):
    def handle(self):
        self.server.open.append(self.request)
        if not self.server.is_cut:
            with socket.create_connection(("127.0.0.1", self.server.port)) as onward:
                Thread(target=pour, args=(onward, self.request), daemon=True).start()
                pour(self.request, onward)
        elif self.server.answer_when_cut:
            with suppress(OSError):
                self.request.recv(65536)
                self.request.sendall(self.server.answer_when_cut)


def pour(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def cable(server, console_errors):
    with Cable(server.port) as cable:
        Thread(target=cable.serve_forever, args=(0.05,), daemon=True).start()
        yield cable
        cable.shutdown()
    expected = ("htmx:", "net::ERR_", "502", "fetching the script")
    console_errors[:] = [error for error in console_errors if not any(word in error for word in expected)]


@pytest.fixture
def page(cable, new_browser):
    return new_browser(PHONE, service_workers="allow")


def open_and_keep(page, cable, path):
    page.goto(cable.url + path)
    eventually(lambda: path in page.evaluate(COPIES) and page.evaluate("!!navigator.serviceWorker.controller"), 20)


def expect_copies(page, *paths):
    eventually(lambda: set(page.evaluate(COPIES)) == set(paths), 20)


def test_a_player_plays_on_with_no_signal(page, server, cable):
    owner, mark = Visitor(server), page.locator("#offline-mark")
    droid = save(owner, name="Mule")
    sheet, play = f"/d/{droid}/", f"/d/{droid}/play/"
    open_and_keep(as_visitor(page, owner, server), cable, sheet)
    keys = [page.locator(field).input_value().partition("#")[2] for field in ("#edit-link", "#recovery-link")]
    assert not any(key in page.evaluate(COPIES)[sheet] for key in keys)
    open_and_keep(page, cable, play)
    hit(page, "1")
    eventually(lambda: "Takes a hit of 1" in page.evaluate(COPIES)[play], 20)

    cable.cut()
    page.goto(f"{cable.url}/droids/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.get_by_role("link", name="Mule Play page").click()
    expect(mark).to_contain_text("Offline copy, from less than a minute ago")
    expect(page.locator("#unit-log")).to_contain_text("Takes a hit of 1")
    hit(page, "2")
    initiative = page.locator("button.offer", has_text="Initiative")
    initiative.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("needs the connection, or real dice")
    expect(dialog.locator("[data-about]")).to_have_text(initiative.locator(".detail").inner_text())
    page.keyboard.press("Enter")
    expect(page.locator("#pending li")).to_have_count(1)
    dialog.get_by_label("Real dice").fill("17")
    page.keyboard.press("Enter")
    expect(page.locator("#pending li")).to_have_count(2)
    cable.mend(page)
    expect(page.locator("#unit-log .pip")).to_have_text(["17"])
    expect(mark).to_have_count(0)
    assert titles(page, droid) == ["Takes a hit of 1", "Takes a hit of 2", "Initiative"]

    save_again(owner, droid, name="Ox")
    cable.cut()
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3 * 3600 * 1000; }")
    assert "default-src 'self'" in page.goto(cable.url + sheet).headers["content-security-policy"]
    expect(mark).to_contain_text("3 hours ago")
    expect(page.locator("h1")).to_have_text("Mule")
    cable.mend(page)
    expect(page.locator("h1")).to_have_text("Ox")
    expect(mark).to_have_count(0)
    save_again(owner, droid, name="Yak")
    page.goto(cable.url + sheet)
    assert page.locator("h1").text_content() == "Yak"


def test_deleting_locking_out_and_signing_out_clear_what_was_kept(page, server, cable):
    guest = Visitor(server)
    first = save(guest, name="Mule")
    recovery, key = secret_link(guest.get(f"/d/{first}/"), "recovery-link")
    sheets = [f"/d/{droid}/" for droid in (first, save(guest, name="Ox"))]
    for sheet in sheets:
        open_and_keep(as_visitor(page, guest, server), cable, sheet)
    guest.post(f"{sheets[0]}delete/")
    page.goto(f"{cable.url}/offline/")
    expect_copies(page, sheets[1])
    finder = Visitor(server)
    finder.get(recovery)
    finder.post(recovery, {"key": key, "lost": "yes"})
    page.reload()
    expect_copies(page)

    user = sign_up(Visitor(server), "off-the-grid")
    sheet = f"/d/{save(user, name='Yak')}/"
    open_and_keep(as_visitor(page, user, server), cable, sheet)
    # The signal goes before the page that follows signing out.
    page.evaluate("""async () => {
      const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1] };
      await fetch("/accounts/logout/", { method: "POST", headers, redirect: "manual" });
    }""")
    cable.cut()
    page.goto(cable.url + sheet, wait_until="commit")
    expect(page.get_by_text("Nothing yet.")).to_be_visible()
    expect_copies(page)

    cable.is_cut = False
    open_and_keep(as_visitor(page, finder, server), cable, sheets[1])
    cable.cut()
    page.evaluate("(path) => fetch(`${path}delete/`, { method: 'POST' }).catch(() => null)", sheets[1])
    expect_copies(page)
    page.evaluate("""async () => {
      const { src } = document.querySelector("[src$='offline/start.js']");
      const { storeCopy } = await import(new URL("copies.js", src));
      for (let number = 0; number < 42; number++) await storeCopy("", { path: `/d/${number}/` });
    }""")
    expect_copies(page, *(f"/d/{number}/" for number in range(2, 42)))


def test_a_tunnel_whose_site_is_away_leads_to_the_kept_pages(page, server, cable):
    owner = Visitor(server)
    droid = save(owner, name="Mule")
    open_and_keep(as_visitor(page, owner, server), cable, f"/d/{droid}/")
    cable.answer_when_cut = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 4\r\nConnection: close\r\n\r\nAway"
    cable.cut()
    page.goto(f"{cable.url}/droids/")
    page.get_by_role("link", name="Mule Sheet").click()
    expect(page.locator("#offline-mark")).to_be_visible()

    # A reload that never arrives, as on a slow line. Each further one would cancel the last.
    page.evaluate("""() => {
      window.reloads = 0;
      navigation.addEventListener("navigate", (event) => { window.reloads++; event.preventDefault(); });
    }""")
    for _ in range(3):
        with page.expect_request_finished(lambda request: "/offline/droids" in request.url):
            cable.mend(page)
    assert eventually(lambda: page.evaluate("reloads"), 20) == 1


def test_a_board_with_no_signal_asks_for_real_initiative(cable, server, new_browser):
    gm = Visitor(server)
    board = new_encounter(gm)
    board.add_names("Thug")
    page = as_visitor(new_browser(PHONE), gm, server)
    page.goto(cable.url + board.url)
    page.context.set_offline(True)
    page.locator(".tick input").press("Space")
    for button in page.get_by_role("button", name="Roll initiative", exact=True).all():
        button.press("Enter")
    expect(page.get_by_text("Roll initiative: This needs the connection")).to_have_count(2)
    page.get_by_role("button", name="Initiative of Thug").press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("needs the connection, or real dice")
    expect(page.locator("#pending li")).to_have_count(0)
    page.keyboard.type("17\n")
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Initiative of Thug")).to_contain_text("17")


def test_an_uploaded_portrait_is_in_the_copy_of_a_sheet_and_of_the_droid(page, server, cable):
    owner = Visitor(server)
    sheet = f"/d/{save(owner, name='Mule')}/"
    open_and_keep(as_visitor(page, owner, server), cable, sheet)
    page.get_by_role("link", name="Portrait").click()
    page.get_by_label("Choose a picture").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": plain()}
    )
    page.get_by_role("button", name="Upload").click()
    eventually(lambda: 'href="data:image/jpeg' in page.evaluate(COPIES)[sheet], 20)
    page.get_by_role("link", name="Make a copy").click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".sheet").get_by_role("img", name="portrait")).to_be_visible()
    assert sheet not in page.url
