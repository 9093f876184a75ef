"""A live form that keeps its regions between updates, as a browser does."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser

from tests.support.forms import Markup, Tab

VOID = ("input", "link", "meta", "img", "br", "hr")


@dataclass
class Choice:
    """Something to tap: what it posts, and where its price is."""

    fields: dict
    price_id: str = ""
    is_held: bool = False
    in_view: bool = True


@dataclass
class Region:
    checksum: str
    # Its tags and text, less the prices.
    markup: list = field(default_factory=list)
    choices: list = field(default_factory=list)
    text_fields: list = field(default_factory=list)
    # By id, as they were drawn.
    prices: dict = field(default_factory=dict)


class Regions(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.quotes, self._open, self._select = {}, {}, [], None
        self.feed(html)

    def _within(self, key):
        return next((attrs for _, attrs in reversed(self._open) if key in attrs), None)

    def _region(self):
        return (attrs := self._within("data-checksum")) and self.found[attrs["id"].removeprefix("region-")]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "data-checksum" in attrs:
            self.found[attrs["id"].removeprefix("region-")] = Region(attrs["data-checksum"])
        if "data-prices" in attrs:
            self.quotes = json.loads(attrs["data-prices"])
        if region := self._region():
            region.markup.append((tag, attrs))
            self._note_control(region, tag, attrs)
        if tag not in VOID:
            self._open.append((tag, attrs))

    def _note_control(self, region, tag, attrs):
        name, value, kind, checked = attrs.get("name"), attrs.get("value"), attrs.get("type"), "checked" in attrs
        in_view = all(each != "details" or "open" in its for each, its in self._open)
        fields = None
        if tag == "select":
            self._select = name
        elif tag == "option" and self._within("name") and "selected" not in attrs:
            fields = {self._select: value}
        elif name in ("do", "command") or (kind == "radio" and not checked):
            fields = {name: value}
        elif kind == "checkbox":
            ticked = "" if checked else "on"
            fields = {name: value, "ticked": ticked} if value else {name: ticked}
        elif name and tag in ("input", "textarea") and not kind:
            region.text_fields.append(name)
        if fields:
            region.choices.append(Choice(fields, is_held=checked, in_view=in_view))
        if "data-price" in attrs:
            region.choices[-1].price_id = attrs["data-price"]

    def handle_endtag(self, tag):
        if self._open and self._open[-1][0] == tag:
            self._open.pop()

    def handle_data(self, data):
        if priced := self._within("data-price"):
            self._region().prices[priced["data-price"]] = data
        elif (region := self._region()) and data.strip():
            region.markup.append(data.strip())


class Screen:
    def __init__(self, client, address, document=None, unfolded=True):
        """With `unfolded`, it asks for the prices in every fold, as if all were open."""
        self.tab, self.unfolded = Tab(client, address), unfolded
        if document:
            self.tab.load(document)
        drawn = Regions(self.tab.html)
        self.regions, self.quotes, self.carried = drawn.found, drawn.quotes, self.tab.carried
        self.cost = self.tab.cost if "total" in self.regions else None

    @property
    def choices(self):
        return [choice for region in self.regions.values() for choice in region.choices]

    @property
    def text_fields(self):
        return [name for region in self.regions.values() for name in region.text_fields]

    @property
    def fields(self):
        """What every update posts."""
        priced = [
            name
            for name, region in self.regions.items()
            if any(choice.price_id and (choice.in_view or self.unfolded) for choice in region.choices)
        ]
        drawn = " ".join(region.checksum for region in self.regions.values())
        return self.carried | {"drawn": drawn, "priced": " ".join(priced)}

    def quote(self, choice):
        """Its price, and the total that it would give."""
        region, index = choice.price_id.split()
        return self.quotes[region][int(index)]

    def ask(self, fields):
        """The reply to an update, which is not applied."""
        response = self.tab.client.post(self.tab.form["hx-post"], fields, headers={"HX-Request": "true"})
        assert response.status_code == 200
        return response.content.decode()

    def update(self, fields):
        """Returns the names of the regions that were sent."""
        html = self.ask(self.fields | fields)
        sent, posted = Regions(html), Markup(html).fields
        assert sent.found.keys() <= self.regions.keys(), "A region never comes or goes."
        self.regions |= sent.found
        self.quotes = sent.quotes if "carried" in sent.found else self.quotes
        self.carried |= {name: posted[name] for name in self.carried if name in posted}
        return set(sent.found)
