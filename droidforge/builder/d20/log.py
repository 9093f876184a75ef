"""The service log's rows, and the entries on offer."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from droidforge.builder.d20.feats import feat_options
from droidforge.builder.d20.gear import gear_fields
from droidforge.builder.d20.training import FeatRow, feat_rows, level_skill_offers
from droidforge.builder.form.controls import Choices
from droidforge.builder.form.offers import Offer
from droidforge.builder.form.pickers import PickerOption
from rules.d20.design import Level, Purchase, Wipe
from rules.d20.engine.droid import Droid
from rules.d20.engine.equipment import purchased_row
from rules.result import Result
from rules.schema.declarations import members_of
from rules.schema.edits import Edit


class LogEntry(NamedTuple):
    path: str
    title: str
    fields: list[tuple[str, str | None]]
    # None unless it is a level.
    feats: list[FeatRow] | None = None
    # A level's ranks: each row's path, and its skill's name.
    skills: Sequence[tuple[str, str]] = ()
    specialities: Sequence[tuple[str, str]] = ()
    # What a wipe can keep: each field's path, and its choices.
    keeps: Sequence[tuple[str, Choices]] = ()
    lost: str = ""


def entries(droid: Droid, result: Result) -> list[LogEntry]:
    """Return the form's row for each event in the service log."""
    design, book, found = droid.design, droid.book, []
    for index, (event, title) in enumerate(zip(design.service_log, result.details["service_log"], strict=True)):
        path, keys = f"design.service_log.{index}", [key for key in members_of(type(event)) if key != "event"]
        if isinstance(event, Purchase):
            found.append(LogEntry(path, title, gear_fields(*purchased_row(event, path), book)))
        elif isinstance(event, Level):
            keys = ["class", *([] if event.class_slug else ["kind"]), "ability"]
            if event.vitality_roll or (event.class_slug and book.classes[event.class_slug].vitality_die):
                keys.append("vitality_roll")
            feats = feat_rows(path, event.chosen_feats, design, book)
            skills = [(f"{path}.skills.{slug}", row.name) for slug, row in book.skills.items() if slug in event.skills]
            rows = enumerate(event.specialities)
            named = [(f"{path}.specialities.{at}", book.skills[row.skill].name) for at, row in rows]
            found.append(LogEntry(path, title, [(f"{path}.{key}", None) for key in keys], feats, skills, named))
        elif isinstance(event, Wipe):
            keeps = [
                (f"{path}.{key}", [(value, name, "") for value, name in names.items()])
                for key, names in droid.wipe_choices.get(f"service_log.{index}", {}).items()
                if names
            ]
            # What was lost is too long for a title.
            name, _, lost = title.partition(". ")
            found.append(LogEntry(path, name, [], keeps=keeps, lost=lost))
        else:
            found.append(LogEntry(path, title, [(f"{path}.{key}", None) for key in keys]))
    return found


def with_offers(found: list[LogEntry], droid: Droid) -> Iterator[tuple[LogEntry, list[Offer], Iterator[PickerOption]]]:
    """Pair each entry with the skills and the feats on offer there. Only a level has any."""
    design = droid.design
    for entry, event in zip(found, design.service_log, strict=True):
        skills = level_skill_offers(entry.path, event, design, droid.book) if isinstance(event, Level) else []
        yield entry, skills, feat_options(entry.path, droid)


def event_offers(droid: Droid) -> list[Offer]:
    """Return a button to log each kind of event but a purchase."""
    rows = {
        "Adventure": {"event": "adventure", "xp": 1000},
        "Level": next_level(droid),
        "Backup": {"event": "backup"},
        "Memory wipe": {"event": "wipe"},
        "Restore": {"event": "restore"},
    }
    return [Offer(label, (Edit("append", "design.service_log", row),), priced_as=()) for label, row in rows.items()]


def next_level(droid: Droid) -> dict[str, Any]:
    """Return a log entry for one more level of the latest class or, with no class, of a kind that the droid has."""
    if latest := next((each.of for each in reversed(droid.career.stretches) if each.of), None):
        return {"event": "level", "kind": latest.kind, "class": latest.slug}
    has_only_professional = droid.mind.levels["professional"] and not droid.mind.levels["hero"]
    return {"event": "level", "kind": "professional" if has_only_professional else "hero"}
