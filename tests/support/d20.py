"""Short ways to write the rows of a d20 design."""

PROFESSIONAL = ("diplomat", "expert", "thug")


def classed(**levels):
    """Class rows, with the counts of levels that match them: `classed(expert=2, tech_specialist=1)`."""
    return {
        "class_levels": [{"class": name.replace("_", "-"), "levels": count} for name, count in levels.items()],
        "professional_levels": sum(count for name, count in levels.items() if name in PROFESSIONAL),
        "hero_levels": sum(count for name, count in levels.items() if name not in PROFESSIONAL),
    }


def feats(*names):
    """Each is a slug, or a slug and its choice: "toughness", "weapon-focus:knife", "group:simple"."""
    full = (name.replace("group:", "weapon-group-proficiency:") for name in names)
    return [dict(zip(("feat", "choice"), name.split(":"), strict=False)) for name in full]


def items(*slugs):
    return [{"item": slug} for slug in slugs]


def keys(result, severity):
    return [problem.key.partition("#")[0] for problem in result.problems if problem.severity == severity]
