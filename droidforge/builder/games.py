"""What a game's builder module gives the shared views. The module is `droidforge.builder.<system>`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from droidforge.builder.advice import Advisor
from droidforge.sheets.models import Droid
from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Fix, Result
from rules.system import AnySystem


@dataclass(frozen=True)
class Builder:
    # Given the Document, the rulebook and the Result: what `systems/<system>/form.html` needs beyond its controls.
    context: Callable[[Any, Any, Result], dict[str, Any]]
    # Buttons whose edits depend on the design. Given the Document, the rulebook and the button's argument, each
    # returns the changed Document or raises MalformedError. They are pure, so the browser may send one again.
    commands: Mapping[str, Callable[[Any, Any, str], Any]] = field(default_factory=dict)
    # What budget advice chooses among, in a game that has it.
    advisor: Advisor | None = None
    # Ways to start from a saved droid, named by `?start=`. Each is given its Document and the rulebook.
    # One named "duplicate" is used for a plain copy.
    starts: Mapping[str, Callable[[Any, Any], Any]] = field(default_factory=dict)
    # Given the Document before and after a change, and the rulebook: what must change with it, and a sentence to say
    # so. Every price preview asks too, so the usual answer, None, must be quick.
    follows: Callable[[Any, Any, Any], Fix | None] | None = None
    # Given the Document and the rulebook: the points to show on a choice that moves no credits.
    points: Callable[[Any, Any], int] | None = None
    # Given the saved Revision, a start's name and whether the visitor may edit it. Raises MalformedError to refuse.
    vet_start: Callable[[Any, str, bool], None] | None = None
    # Given the Droid and the Document that is about to be stored for it. Raises MalformedError to refuse.
    vet_save: Callable[[Any, Any], None] | None = None


def builder_of(system: AnySystem) -> Builder:
    builder: Builder = import_module(f"droidforge.builder.{system.slug}").BUILDER
    return builder


def vet_save(droid: Droid, document: Document) -> None:
    """Run the game's own check, if it has one, on a Document about to be saved. It may raise MalformedError."""
    if vet := builder_of(droid.system).vet_save:
        vet(droid, document)


def duplicated(document: Document) -> Document:
    """Return the Document that a plain copy starts from."""
    system = SYSTEMS[document.system]
    start = builder_of(system).starts.get("duplicate")
    return start(document, system.book) if start else document
