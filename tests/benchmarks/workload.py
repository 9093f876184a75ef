"""The requests that browsers send, read off each game's own pages."""

import html
import random
import re
import secrets

from rules.declarations import declared, walk
from rules.edits import Edit, edited
from rules.validation import MalformedError
from tests.benchmarks.wire import Request
from tests.support.forms import Markup, Tab

BUTTON = re.compile(r'name="do" value="([^"]+)"')
UNPICKED = re.compile(r'<input type="(radio|checkbox)"[^>]* name="([^"]+)"(?: value="([^"]*)")?>')


def cookies_of(visitor):
    return "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())


class OpenBuilder:
    """A builder with a Document in it."""

    def __init__(self, visitor, document):
        self.tab = Tab(visitor, f"/build/{document['system']}/").load(document)
        self.cookies = cookies_of(visitor)
        drawn = " ".join(re.findall(r'data-mark="([^"]+)"', self.tab.html))
        token = visitor.http.cookies["csrftoken"]
        self.fields = Markup(self.tab.html).fields | self.tab.fixed | {"drawn": drawn, "csrfmiddlewaretoken": token}

    def update(self, change):
        return Request(self.tab.form["data-live"], self.cookies, self.fields | change)

    def updates(self):
        """One for each button that can be pressed, and each option that can be picked."""
        changes = [{"do": html.unescape(value)} for value in BUTTON.findall(self.tab.html)]
        for kind, name, value in UNPICKED.findall(self.tab.html):
            kept = self.fields.get(name, []) if kind == "checkbox" else []
            changes.append({name: [*kept, value or "on"]})
        return [self.update(change) for change in changes]

    def save(self):
        return Request(self.tab.form["action"], self.cookies, self.fields | {"save": "", "nonce": secrets.token_hex()})


def examples(system):
    return [example.document.as_json() for example in system.examples.values()]


def some_updates(builders, count):
    """No two alike, since a repeated request would find all of its markup in the worker's caches."""
    updates = [update for builder in builders for update in builder.updates()]
    return random.Random(0).sample(updates, min(count, len(updates)))


def row_count(system, document):
    return sum(len(rows) for _, rows in _lists(system, document))


def with_ten_times_the_rows(system, document):
    for path, rows in _lists(system, document):
        longer = edited(document, [Edit("set", path, [*rows] * 10)])
        try:
            document = system.parse(longer).as_json()
        except MalformedError:
            continue
    return document


def _lists(system, document):
    design = system.parse(document).design
    return [
        (f"design.{path}", document["design"][path])
        for path, declaration, _ in walk(declared(type(design)), design)
        if declaration.kind == "rows" and "." not in path
    ]
