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


class Button:
    """A button as its page was drawn, with its form's hidden fields. Each press is a new tap."""

    def __init__(self, client, page, id, typed):
        at = re.search(rf'<button[^>]* id="{id}"[^>]*>', page)
        start = page.rindex("<form", 0, at.start())
        form = page[start : page.index("</form>", start)]
        name = re.search(r'name="(\w+)"', at[0])
        fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form.split("<template")[0]))
        fields[name[1] if name else "offer"] = re.search(r'value="([^"]*)"', at[0])[1]
        self.client, self.url = client, re.search(r'action="([^"]+)"', form)[1]
        self.fields = {name: html.unescape(value) for name, value in fields.items()} | typed

    def press(self):
        reply = self.client.post(self.url, self.fields | {"id": f"tap-{next(IDS)}"}, headers=HTMX)
        assert reply.get("Tap") == "done", reply.text
        return reply


def button_for(page, action):
    """The id of the first button that offers this action."""
    return re.search(rf'<button[^>]* id="([^"]+)"[^>]* value="action={action}(&[^"]*)?"', page)[1]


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

    def button(self, id, page="", **typed):
        return Button(self.client, self.client.get(page or self.url).text, id, typed)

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
