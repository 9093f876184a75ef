"""Short ways to write FFG designs, and dice that fall as told."""

from rules.registry import SYSTEMS

FFG = SYSTEMS["ffg"]
PICKS = {
    "labor": ["athletics"],
    "combat": ["brawl", "gunnery", "melee"],
    "translation": ["education", "lore", "warfare"],
    "elimination": ["brawl", "gunnery", "melee"],
}


def spends(*options):
    """Each is "option" or "option:choice"."""
    return [{"option": slug, "choice": choice or None} for slug, _, choice in (each.partition(":") for each in options)]


def rolled(*options, **symbols):
    return {"roll": symbols, "spends": spends(*options)}


def lucky(*options):
    """A pass that can pay for anything, for either side."""
    return rolled(*options, success=1, triumph=20, despair=20)


def plan(*options, **extras):
    return {"spends": spends(*options), **extras}


def document(house_rules=None, name="", **design):
    design.setdefault("skills", PICKS.get(design.get("directive"), []))
    return FFG.parse({"system": "ffg", "name": name, "house_rules": house_rules or {}, "design": design})


def result(**design):
    return FFG.evaluate(document(**design))


def totals(**design):
    return result(**design).totals


def errors(evaluated):
    return [problem.key.partition("#")[0] for problem in evaluated.problems if problem.severity == "error"]


def block(evaluated, title):
    return {each.label: each for part in evaluated.stat_block if part.title == title for each in part.figures}


def group_table(evaluated):
    (table,) = [part for part in evaluated.stat_block if part.title == "As the group falls"]
    rows = {row.label: [cell.text for cell in row.cells] for row in table.figures}
    return {table.columns[0]: list(table.columns[1:]), **rows}


class Loaded:
    """Shows these faces in turn, counting from 1."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randrange(self, stop):
        face = self.faces.pop(0)
        assert 1 <= face <= stop
        return face - 1
