"""Saved droids to test with, and the fullest Document of any game."""

import json
from contextlib import suppress
from functools import cache
from itertools import count

from rules.registry import SYSTEMS
from rules.schema.declarations import declared
from rules.schema.validation import MalformedError
from tests.support.forms import Tab

ROWS = 12


def save(client, system="d20", **document):
    """Through the builder, so that the client owns it. Gives its id."""
    return Tab(client, f"/build/{system}/").hold({"system": system, **document}).save()


def save_again(client, droid_id, **changes):
    tab = Tab(client, f"/d/{droid_id}/edit/")
    assert tab.hold(tab.state | changes).save() == droid_id


def stored(client, droid_id, revision=None):
    return client.get(f"/api/v1/droids/{droid_id}", {"revision": revision} if revision else {}).json()


@cache
def fullest(slug, text=None):
    """Every flag on, every list long and every text at its limit, or else `text`, as far as that is well-formed."""
    system = SYSTEMS[slug]
    data = max((each.document.as_json() for each in system.examples.values()), key=lambda each: len(json.dumps(each)))
    filler = _Filler(system.book, text)
    members = declared(system.document).members()
    data |= {"name": filler.value(members["name"]), "notes": text or filler.words(10_000), "budget": 1}
    for group in ("design", "house_rules"):
        for name, member in members[group].members().items():
            if member.kind == "flag":
                data = _if_well_formed(system, data, group, name, True)
            elif member.kind in ("rows", "set"):
                for _ in range(ROWS):
                    data = _if_well_formed(system, data, group, name, [*data[group][name], filler.value(member.item)])
            elif member.kind == "map":
                data = _if_well_formed(system, data, group, name, filler.value(member))
    return system.parse(data)


def _if_well_formed(system, data, group, name, value):
    with suppress(MalformedError):
        return system.parse(data | {group: data[group] | {name: value}}).as_json()
    return data


class _Filler:
    def __init__(self, book, text):
        self.book, self.text, self.serial = book, text, count()

    def words(self, length):
        """No two alike, so that a lost one is missed."""
        return " ".join(f"word{next(self.serial)}" for _ in range(length // 5))[:length].strip()

    def value(self, declaration):
        match declaration.kind:
            case "flag":
                return True
            case "whole" | "weight":
                return declaration.high
            case "text":
                # Every other one has no place to break.
                return self.text or self.words(declaration.high).replace(" ", " W"[next(self.serial) % 2])
            case "notes":
                return self.text or self.words(300)
            case "choice":
                options = declaration.options(self.book)
                return options[next(self.serial) % len(options)][0]
            case "rows" | "set":
                return [self.value(declaration.item) for _ in range(3)]
            case "map":
                return {option[0]: self.value(declaration.item) for option in declaration.key.options(self.book)}
        models = declaration.kinds.models if declaration.kinds else [declaration.model]
        members = declared(models[next(self.serial) % len(models)]).members()
        return {name: self.value(member) for name, member in members.items() if not member.nullable}
