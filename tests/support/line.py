"""A bad line between a browser and the live form's routes."""

from contextlib import suppress

from playwright.sync_api import Error

FAILURES = ("htmx:", "ERR_FAILED")


class Line:
    """`state` is "good", "cut", "slow" (requests wait for `mend`) or "deaf" (only the replies are lost)."""

    def __init__(self, page):
        self.page, self.state, self.waiting, self.arrived = page, "good", [], 0
        page.route("**/*", self._carry)

    def _carry(self, route):
        if route.request.method != "POST" or self.state == "good":
            route.continue_()
        else:
            self.arrived += 1
            self.treat(route)

    def treat(self, route):
        if self.state == "slow":
            self.waiting.append(route)
            return
        if self.state == "deaf":
            route.fetch()
        route.abort()

    def wait_for_request(self):
        while not self.arrived:
            self.page.wait_for_timeout(20)
        self.arrived = 0

    def mend(self):
        self.state = "good"
        while self.waiting:
            # A page that has been left takes no reply.
            with suppress(Error):
                self.waiting.pop(0).continue_()


def forgive_failures(console_errors):
    console_errors[:] = [error for error in console_errors if not any(word in error for word in FAILURES)]
