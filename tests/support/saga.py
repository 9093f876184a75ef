"""Saga droids written as keywords."""

from tests.support.designs import document_of, result_of

# The second degree moves only Int and Cha, so these give 10 in everything on a Medium droid.
FLAT = {"int": 8, "cha": 12}
DESIGN_KEYS = ("size", "locomotion", "weapons")


def design_of(classes=None, feats=(), parts=(), abilities=None, **keys):
    """`classes` maps a slug to its levels. A feat is "slug" or "slug:choice", and a part is its slug or its row."""
    design = {key: keys.pop(key) for key in DESIGN_KEYS if key in keys}
    saga = {
        "abilities": FLAT | (abilities or {}),
        "classes": [{"class": slug, "levels": levels} for slug, levels in (classes or {"nonheroic": 1}).items()],
        "feats": [dict(zip(("feat", "choice"), feat.split(":"), strict=False)) for feat in feats],
    }
    rows = [{"item": part} if isinstance(part, str) else part for part in parts]
    return design | {"parts": rows, "saga": saga | keys}


def picked(*talents):
    """A talent is "slug" or "slug:group"."""
    return [dict(zip(("talent", "choice"), talent.split(":"), strict=False)) for talent in talents]


def droid(*args, house_rules=None, **keys):
    return result_of("drone", house_rules, **design_of(*args, **keys))


def droid_document(*args, **keys):
    return document_of("drone", **design_of(*args, **keys))


def totals(*args, **keys):
    return droid(*args, **keys).totals


def attacks(*args, **keys):
    return [(attack["bonus"], attack["damage"]) for attack in totals(*args, **keys)["attacks"]]


def changes(before, after):
    """How far each whole-number total, skill and score has moved. Helpless Reflex only follows flat-footed."""

    def figures(each):
        return {key: value for key, value in (each | each["skills"] | each["abilities"]).items() if type(value) is int}

    old, new = figures(before), figures(after)
    del old["helpless_reflex"]
    return {key: new[key] - old[key] for key in old.keys() & new.keys() if new[key] != old[key]}


def faults(result):
    """Errors and warnings, each as its severity and its key."""
    return [(each.severity, each.key.partition("#")[0]) for each in result.problems if each.severity != "note"]
