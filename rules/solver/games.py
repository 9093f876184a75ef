"""Which games have a solver."""

from importlib import import_module
from importlib.util import find_spec

from rules.declarations import declared, walk
from rules.document import Document
from rules.registry import SYSTEMS
from rules.solver.space import Solvable
from rules.system import AnySystem


def has_solver(system: AnySystem) -> bool:
    return find_spec(f"rules.{system.slug}.solving") is not None


def solvable(system: AnySystem) -> Solvable:
    game: Solvable = import_module(f"rules.{system.slug}.solving").SOLVABLE
    return game


def labels_by_path(document: Document) -> dict[str, str]:
    return {path: declaration.label for path, declaration, _ in walk(declared(type(document)), document)}


def lock_name(document: Document, path: str) -> str:
    system = SYSTEMS[document.system]
    names = (name for name, paths in solvable(system).locks(document, system.book).items() if path in paths)
    return next(names, "") or labels_by_path(document).get(path) or "what is locked"
