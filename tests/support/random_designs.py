"""Seeded designs of any game, with the words and numbers that players use."""

import copy
import random
from contextlib import suppress

from rules.registry import SYSTEMS
from rules.schema.declarations import declared
from rules.schema.validation import MalformedError
from tests.support.ffg import FFG, document, lucky

WORDS = ["Mk", "II", "old", "heavy", "WARDEN", "Salvaged", "flamethrower", "Commonwealth", "electromagnetic", "2d6+1"]
GROUP_SIZES = [2, 3, 4, 5, 6, 7, 12, 100, 999]


def random_design(slug, seed):
    """Return one of the game's examples, with many of its choices drawn afresh."""
    system, source = SYSTEMS[slug], random.Random(f"{slug} {seed}")
    examples = list(system.examples.values())
    data = examples[seed % len(examples)].document.as_json()
    for path, member in _fields(declared(system.document).members()["design"], data["design"], ["design"]):
        for _ in range(source.choice([0, 2, 4] if member.kind == "rows" else [0, 0, 1])):
            changed = parent = copy.deepcopy(data)
            for name in path[:-1]:
                parent = parent[name]
            if member.kind == "rows":
                parent[path[-1]] = [*parent.get(path[-1], []), _value(member.item, system.book, source)]
            else:
                parent[path[-1]] = _value(member, system.book, source)
            with suppress(MalformedError):
                data = system.parse(changed).as_json()
    return system.parse(data | {"name": _words(source, 3)})


def minion_group(size):
    """Return an FFG group with heavy rifles, two other weapons and, at an odd size, flaws that add to its pools."""
    weapons = ["heavy-blaster-rifle", *random.Random(size).sample(sorted(FFG.book.weapons), 2)]
    flaws = {"construction": [lucky("specialized-hardware")], "programming": [lucky("limited-programming")]}
    return document(
        name=f"Squad of {size}",
        chassis="combat",
        directive="combat",
        skills=["ranged-heavy", "gunnery", "melee"],
        group_size=size,
        weapons=[{"item": slug} for slug in weapons],
        **(flaws if size % 2 else {}),
    )


def _fields(group, data, path):
    for name, member in group.members().items():
        if member.model and not member.kinds and member.kind != "rows":
            if isinstance(data.get(name), dict):
                yield from _fields(member, data[name], [*path, name])
        else:
            yield [*path, name], member


def _words(source, most):
    return " ".join(source.sample(WORDS, source.randint(1, most)))


def _value(declaration, book, source):
    match declaration.kind:
        case "flag":
            return source.random() < 0.5
        case "whole" | "weight":
            return min(max(source.choice([1, 2, 3, 5, 12, 18, 250]), declaration.low), declaration.high)
        case "text" | "notes":
            return _words(source, 3 if declaration.kind == "text" else 8)
        case "choice":
            return source.choice(declaration.options(book) or [[None]])[0]
        case "rows" | "set":
            return [_value(declaration.item, book, source) for _ in range(source.randint(0, 2))]
        case "map":
            return {_value(declaration.key, book, source): _value(declaration.item, book, source) for _ in range(3)}
    model = source.choice(list(declaration.kinds.models)) if declaration.kinds else declaration.model
    members = declared(model).members()
    if "item" in members and source.random() < 0.6:
        members = {name: member for name, member in members.items() if member.kind == "choice"}
    else:
        members = {name: member for name, member in members.items() if not member.nullable or source.random() < 0.3}
    return {name: _value(member, book, source) for name, member in members.items()}
