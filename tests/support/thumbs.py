"""Presses every button of a page of play with a real touch screen, and counts what the site stores."""

import sqlite3
import time
from contextlib import closing
from urllib.parse import parse_qs

from playwright.sync_api import expect

# Opens every fold, and gives each button that can be pressed, with what it does. A form that loads a new page is no
# tap, and the table of routes repeats those.
BUTTONS = """() => {
  document.querySelectorAll("main details").forEach((fold) => { fold.open = true; });
  const all = [...document.querySelectorAll("main button:enabled:not(form[data-once] *)")];
  return all.filter((button) => button.offsetParent).map((button) => {
    const asked = new URLSearchParams(button.name === "action" ? `action=${button.value}` : button.value);
    const place = button.closest(".due, #outcome, #several, .turning, .board-head, .quick, #unit-dock");
    return {
      id: button.id,
      label: button.textContent.trim().replace(/\\s+/g, " "),
      action: asked.get("action") ?? "",
      what: asked.get("what") ?? "",
      place: place ? place.id || [...place.classList].pop() : "",
      asks: "asks" in button.dataset,
      submits: button.type === "submit",
    };
  });
}"""
CENTRE = """(button) => {
  button.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = button.getBoundingClientRect(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return button.contains(document.elementFromPoint(x, y)) && { x, y };
}"""
# Moves the page's clock on, so that no test waits for one tap to be long enough after the last.
LATER = "() => { const now = Date.now; Date.now = () => now() + 2000; }"
FILL = """(dialog) => dialog.querySelectorAll("input[required]").forEach((field) => { field.value ||= "1"; })"""
FORM = (
    "(dialog) => JSON.stringify([dialog.open, document.activeElement.name, ...new FormData(dialog.firstElementChild)])"
)


def stored_counts(server):
    """The events of all units, and the steps of all encounters."""
    with closing(sqlite3.connect(server.log.parent / "droidforge.sqlite3")) as database:
        tables = ("play_event", "encounters_step")
        return [database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]


class Thumb:
    """One person's phone. Its taps wait on the line until `deliver`."""

    def __init__(self, page):
        self.page, self.dialog = page, page.locator("#asking")
        self.screen = page.context.new_cdp_session(page)
        self.waiting, self.sent = [], []
        page.route(lambda url: url.endswith(("/tap/", "/events/")), lambda route: self.waiting.append(route))

    def buttons(self):
        return self.page.evaluate(BUTTONS)

    def find(self, button):
        if button["id"]:
            return self.page.locator(f'[id="{button["id"]}"]')
        return self.page.locator("main button", has_text=button["label"]).first

    def tap(self, control):
        self.spot = control.evaluate(CENTRE)
        assert self.spot, f"Something covers {control}."
        self.page.evaluate(LATER)
        self.time = time.time()
        self._touch()

    def tap_again(self):
        """The second half is stamped 150 ms after the first, however long the machine has taken."""
        self.time += 0.15
        self._touch()

    def _touch(self):
        for kind, points in (("touchStart", [self.spot]), ("touchEnd", [])):
            self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.time})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def fill_dialog(self):
        """Returns the button that sends it."""
        self.dialog.evaluate(FILL)
        return self.dialog.locator("[type=submit]")

    def deliver(self):
        """Lets every pending tap through. Returns the site's verdict on each."""
        verdicts = []
        while self.page.locator("#pending li").count():
            if self.waiting:
                route = self.waiting.pop(0)
                self.sent.append(parse_qs(route.request.post_data)["id"][0])
                reply = route.fetch()
                verdicts.append(reply.headers.get("tap"))
                route.fulfill(response=reply)
            self.page.wait_for_timeout(10)
        return verdicts

    def tidy(self):
        self.page.evaluate("document.getElementById('asking').close()")

    def catch_up(self, other):
        self.page.evaluate("htmx.trigger('#live', 'wake')")
        expect(self.page.locator("#seen")).to_have_value(other.page.locator("#seen").input_value())
