"""Documents at the limits, made from each game's declarations, so that a new list is filled too."""

from random import Random

from rules.fields import MAX_DOCUMENT_BYTES, MAX_NOTES, MAX_ROWS, MAX_ROWS_IN_ALL
from rules.schema.declarations import declared, walk
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError, count_rows

TRIES = 20


def lists_of(system):
    """By path, the declaration of each list. Homebrew comes first, so that the design can use it."""
    parts = walk(declared(system.document), system.blank())
    lists = {path: part for path, part, _ in parts if part.kind == "rows" and not any(map(str.isdigit, path))}
    return dict(sorted(lists.items(), key=lambda pair: pair[0].startswith("design")))


def shapes_of(system):
    """Ways to spend a Document's rows: by name, the lists to fill, and the length of the lists inside their rows."""
    paths, full = list(lists_of(system)), MAX_ROWS_IN_ALL // MAX_ROWS
    homebrew = [path for path in paths if not path.startswith("design")]
    design, room = paths[len(homebrew) :], full - 1
    shapes = {"every list": (paths, 2)}
    for start in range(0, len(design), room):
        shapes[f"full lists {start // room + 1}"] = ([*homebrew[-1:], *design[start:][:room]], 0)
    if nested := [path for path, part in lists_of(system).items() if _holds_rows(part.item)]:
        shapes |= {"many rows with lists": (nested, 4), "long lists in rows": (nested, 99)}
    return shapes


def with_most_rows(system, paths, inner, *, share=1.0, seed=0):
    """`share` is the part of each limit to use. Its budget is half of its cost, so that the builder has advice."""
    maker, data = _Maker(system, Random(seed), inner), system.blank().as_json()
    room = min(MAX_ROWS * (inner + 1), (MAX_ROWS_IN_ALL - count_rows(data)) // len(paths)) * share
    for path in paths:
        data = _with_rows(system, data, path, maker.rows(path, room, int(MAX_ROWS * share)))
        maker.homebrew = system.parse(data).house_rules.homebrew
    return data | {"budget": min(system.evaluate(system.parse(data)).cost // 2, 1_000_000_000)}


def with_most_text(system, letter="ж"):
    """Weapons whose notes are in a script that takes two bytes a letter, up to the last byte allowed."""
    weapons = []
    while True:
        weapons.append({"name": f"Gun {len(weapons)}", "notes": ""})
        document = system.parse({"system": system.slug, "design": {"weapons": weapons}})
        letters = (MAX_DOCUMENT_BYTES - len(document.model_dump_json(indent=2).encode())) // 2
        weapons[-1]["notes"] = letter * min(letters, MAX_NOTES)
        if letters < MAX_NOTES + 500:
            return system.parse({"system": system.slug, "design": {"weapons": weapons}}).as_json()


def _holds_rows(row):
    models = row.kinds.models if row.kinds else [row.model] if row.model else []
    return any(member.kind == "rows" for model in models for member in declared(model).members().values())


def _with_rows(system, data, path, rows):
    """Leaves out the last rows, if together they are malformed, such as by making a pool of too many dice."""
    while True:
        try:
            return system.parse(edited(data, [Edit("set", path, rows)])).as_json()
        except MalformedError:
            rows = rows[: len(rows) * 3 // 4]


class _Maker:
    def __init__(self, system, chance, inner):
        self.system, self.chance, self.inner, self.homebrew = system, chance, inner, None

    def rows(self, path, room, most):
        declaration, blank, rows = lists_of(self.system)[path].item, self.system.blank().as_json(), []
        for _ in range(most * TRIES):
            row = self.value(declaration, "")
            if len(rows) == most or (size := count_rows([row])) > room:
                break
            if self._fits(blank, path, row):
                rows.append(row)
                room -= size
        return rows

    def _fits(self, blank, path, row):
        try:
            self.system.parse(edited(blank, [Edit("set", path, [row])]))
        except MalformedError as error:
            # The blank Document lacks the homebrew that the row may name.
            return all("not 'x-" in fault for fault in error.faults.values())
        return True

    def value(self, declaration, name):
        chance = self.chance
        if declaration.nullable and chance.random() < 0.4:
            return None
        match declaration.kind:
            case "flag":
                return chance.random() < 0.7
            case "whole" | "weight":
                return min(max(declaration.low, 0) + chance.randrange(90 if name == "cost" else 2), declaration.high)
            case "text" | "notes":
                return f"x-{chance.getrandbits(40):x}"
            case "choice":
                return chance.choice(declaration.options(self.system.book, self.homebrew))[0]
            case "rows":
                return [self.value(declaration.item, name) for _ in range(self.inner)]
            case "group":
                model = chance.choice(declaration.kinds.models) if declaration.kinds else declaration.model
                members = declared(model).members().items()
                return {key: self.value(member, key) for key, member in members if member.kind not in ("map", "set")}
