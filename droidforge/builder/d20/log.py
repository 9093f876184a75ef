"""The service log's rows, and the entries on offer."""

from typing import Any, NamedTuple

from droidforge.builder.d20.gear import gear_fields
from droidforge.builder.d20.training import FeatRow, feat_offers, feat_rows
from droidforge.builder.offers import Offer
from rules.d20.design import Document, Level, Purchase
from rules.d20.equipment import bought
from rules.d20.rulebook import Book
from rules.d20.service import Droid
from rules.edits import Edit
from rules.result import Result


class Entry(NamedTuple):
    path: str
    title: str
    fields: list[tuple[str, str | None]]
    # None unless it is a level.
    feats: list[FeatRow] | None = None


def entries(document: Document, book: Book, result: Result) -> list[Entry]:
    design, found = document.design, []
    for index, (event, title) in enumerate(zip(design.service_log, result.details["service_log"], strict=True)):
        path, keys = f"design.service_log.{index}", [key for key in type(event).model_fields if key != "event"]
        if isinstance(event, Purchase):
            found.append(Entry(path, title, gear_fields(*bought(event, path), book)))
        elif isinstance(event, Level):
            keys = ["class", *([] if event.class_slug else ["kind"]), "ability", "skills"]
            feats = feat_rows(path, event.chosen_feats, design, book)
            found.append(Entry(path, title, [(f"{path}.{key}", None) for key in keys], feats))
        else:
            found.append(Entry(path, title, [(f"{path}.{key}", None) for key in keys]))
    return found


def level_feat_offers(document: Document, book: Book) -> list[list[Offer]]:
    """The feats on offer at each entry of the log. Only a level has any."""
    design = document.design
    return [
        feat_offers(f"design.service_log.{index}", design, book, described=False) if isinstance(event, Level) else []
        for index, event in enumerate(design.service_log)
    ]


def event_offers(droid: Droid) -> list[Offer]:
    rows = {
        "Adventure": {"event": "adventure", "xp": 1000},
        "Level": next_level(droid),
        "Backup": {"event": "backup"},
        "Memory wipe": {"event": "wipe"},
        "Restore": {"event": "restore"},
    }
    return [Offer(label, (Edit("append", "design.service_log", row),), priced_as=()) for label, row in rows.items()]


def next_level(droid: Droid) -> dict[str, Any]:
    """A log entry for one more level of its latest class or, with no class, of a kind that it has."""
    if latest := next((each.of for each in reversed(droid.career.stretches) if each.of), None):
        return {"event": "level", "kind": latest.kind, "class": latest.slug}
    has_only_professional = droid.mind.levels["professional"] and not droid.mind.levels["hero"]
    return {"event": "level", "kind": "professional" if has_only_professional else "hero"}
