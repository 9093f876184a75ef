"""A game is known to the rest of the site only through its entry in the registry."""

import re
import tomllib
from pathlib import Path

from rules.registry import SYSTEMS

ROOT = Path(__file__).parents[1]
SOURCES = [
    path.relative_to(ROOT)
    for folder in ("droidforge", "rules", "templates", "static")
    for path in sorted((ROOT / folder).rglob("*"))
    if path.suffix in (".py", ".html", ".txt", ".js", ".css", ".svg") and "migrations" not in path.parts
]


def names_in(text, system):
    """Its slug counts inside an identifier too, but not inside a hexadecimal colour."""
    return re.findall(rf"(?<![a-z0-9#])(?:{system.slug}|{re.escape(system.game)})", text, re.IGNORECASE)


def test_no_code_outside_a_games_own_modules_names_it():
    named = {
        (str(path), slug): len(found)
        for path in SOURCES
        for slug, system in SYSTEMS.items()
        if slug not in (*path.parts, path.stem) and (found := names_in((ROOT / path).read_text("utf-8"), system))
    }
    assert named == {(str(Path("rules/registry.py")), slug): 1 for slug in SYSTEMS}


def test_the_import_contract_between_games_lists_them_all():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    (layer,) = next(each["layers"] for each in contracts if each["name"] == "No game imports another")
    assert layer.split(" | ") == [f"rules.{slug}" for slug in SYSTEMS]
