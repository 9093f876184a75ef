"""An open encounter page. It takes Django's test client or a `Visitor`."""

import html
import re
from itertools import count

HTMX = {"HX-Request": "true"}
IDS = count()
CARD = re.compile(r'<li id="card-(\w+)"(.*?)<b dir="auto">(.*?)</b>', re.DOTALL)


def new_encounter(client, system="d20", campaign="", name="Ambush"):
    client.get("/encounters/new/")
    reply = client.post("/encounters/new/", {"name": name, "system": system, "campaign": campaign})
    return Board(client, reply["Location"].split("/")[2])


class Board:
    def __init__(self, client, id):
        self.client, self.id, self.url = client, id, f"/e/{id}/"

    def add(self, source="", **fields):
        defaults = {"in_party": "no", "sight": "name", "themselves": "no"}
        return self.client.post(f"{self.url}add/{source}", defaults | fields)

    def add_droids(self, quantities, **fields):
        reply = self.add(**{f"quantity-{id}": quantity for id, quantity in quantities.items()}, **fields)
        assert reply.status_code == 302, reply.text

    def add_names(self, *names, **fields):
        reply = self.add("names/", names="\n".join(names), **fields)
        assert reply.status_code == 302, reply.text

    def send(self, action, *titles, id=None, **fields):
        ids = self.ids if titles else {}
        data = {"id": id or f"tap-{next(IDS)}", "action": action, "who": [ids[title] for title in titles], **fields}
        return self.client.post(f"{self.url}tap/", data, headers=HTMX)

    def tap(self, action, *titles, **fields):
        reply = self.send(action, *titles, **fields)
        assert reply.get("Tap") == "done", reply.text
        return reply

    def tap_unit(self, combatant, action, id=None, **fields):
        data = {"id": id or f"tap-{next(IDS)}", "action": action, **fields}
        return self.client.post(f"{self.url}units/{combatant}/tap/", data, headers=HTMX)

    def undo(self):
        return self.tap("undo", step=re.search(r"action=undo&amp;step=([^\"]+)", self.text)[1])

    def put_in_order(self, *titles):
        for place, title in enumerate(titles):
            self.tap("set_initiative", title, initiative=str(50 - place))

    def poll(self, seen):
        return self.client.get(f"{self.url}news/?seen={seen}", headers=HTMX)

    @property
    def text(self):
        return self.client.get(self.url).text

    @property
    def seen(self):
        return seen_in(self.text)

    @property
    def ids(self):
        """By title, in the order shown."""
        return {html.unescape(title): id for id, _, title in CARD.findall(self.text)}

    @property
    def moment(self):
        """The round, and who is marked as having the turn."""
        text = self.text
        marked = [title for _, between, title in CARD.findall(text) if "aria-current" in between]
        return int(re.search(r'data-turn="(\d+)', text)[1]), *marked


def seen_in(text):
    return re.search(r'name="seen" value="([^"]+)"', text)[1]
