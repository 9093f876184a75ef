"""The requests that browsers send, read off each game's own pages."""

import random
import secrets

from rules.schema.declarations import declared, walk
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError
from tests.benchmarks.wire import Request
from tests.support.screen import Screen


def cookies_of(visitor):
    return "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())


class OpenBuilder:
    """A builder with a Document in it."""

    def __init__(self, visitor, document):
        self.screen = Screen(visitor, f"/build/{document['system']}/", document, unfolded=False)
        self.tab, self.cookies = self.screen.tab, cookies_of(visitor)
        self.fields = self.screen.fields | {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}

    def update(self, change):
        return Request(self.tab.form["hx-post"], self.cookies, self.fields | change)

    def updates(self):
        """One for each button that can be pressed, and each option that can be picked."""
        return [self.update(choice.fields) for choice in self.screen.choices]

    def save(self):
        return Request(self.tab.form["action"], self.cookies, self.fields | {"save": "", "nonce": secrets.token_hex()})


def examples(system):
    return [example.document.as_json() for example in system.examples.values()]


def some_updates(builders, count):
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
