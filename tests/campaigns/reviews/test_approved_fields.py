"""In every game, each field of an approved Document is varied, and no figure moves behind the GM's back."""

import pytest
from django.db import transaction
from django.test import Client

from droidforge.campaigns.models import Approval, Event, Member, Submission
from droidforge.campaigns.reviews.checker import Checker
from droidforge.campaigns.reviews.flags import open_flags
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import revise
from rules.registry import SYSTEMS
from rules.schema.declarations import declared
from rules.schema.validation import MalformedError
from tests.support.campaigns import Table

TYPED_TEXT = "20d6"
PROFILE = ("attack", "damage", "range", "critical", "notes")


def samples(declaration, book):
    """Yield plain values for a field: one of each kind of row, and the first and last of a choice."""
    match declaration.kind:
        case "flag":
            yield from (True, False)
        case "whole" | "weight":
            yield from (max(declaration.low, 1), min(declaration.high, 50))
        case "text" | "notes":
            yield TYPED_TEXT
        case "choice":
            options = [value for value, _, _ in declaration.options(book)]
            yield from dict.fromkeys(options if declaration.literals else options[:1] + options[-1:])
        case "rows" | "set":
            yield []
        case "map":
            yield {}
        case "group":
            for model in declaration.kinds.models if declaration.kinds else [declaration.model]:
                members = declared(model).members()
                needed = [name for name, info in model.model_fields.items() if info.is_required() or name == "name"]
                yield {name: "x-new" if name == "slug" else next(samples(members[name], book)) for name in needed}


def new_values(declaration, book):
    """Yield each sample and, for a group, that sample with each of its own fields varied."""
    for sample in samples(declaration, book):
        yield "", sample
        if declaration.kind == "group":
            yield from variations(declaration, sample, book)


def variations(declaration, value, book):
    """Yield a description and a changed copy for each field, at any depth, and for rows added and removed."""
    if value is None or declaration.kind not in ("group", "rows", "set", "map"):
        yield from ((f"{path} = {new}", new) for path, new in new_values(declaration, book) if new != value)
    elif declaration.kind == "group":
        for name, member in declaration.members(value).items():
            empty = next(samples(member, book)) if member.item else None
            for path, new in variations(member, value.get(name, empty), book):
                yield f".{name}{path}", value | {name: new}
    elif declaration.kind == "map":
        for key in dict.fromkeys([*list(value)[:1], *samples(declaration.key, book)]):
            yield from ((f".{key} = {new}", value | {key: new}) for new in samples(declaration.item, book))
    else:
        yield from ((f".new{path}", [*value, new]) for path, new in new_values(declaration.item, book))
        if value:
            yield " less its last row", value[:-1]
            yield from ((f".0{path}", [new, *value[1:]]) for path, new in variations(declaration.item, value[0], book))


def is_listed_purchase(entry):
    weapon = entry.get("weapon")
    return bool(entry.get("equipment") or (weapon and weapon["item"] and not any(weapon[key] for key in PROFILE)))


def is_earned_level(entry, before):
    """Level L takes 500 × L × (L − 1) XP, so the step from L takes 1,000 × L."""
    level = before.totals["hero_levels"] + before.totals["professional_levels"]
    is_typed = entry["feats"] or any(entry["class_bonuses"].values())
    return before.totals["earned_xp"] >= 1000 * level and not is_typed


def may_stay_approved(old, new, logged):
    """`logged` says that the campaign's log has a new line. That is enough only where nothing but play is recorded."""
    log = new.document_json["design"].get("service_log", [])
    if len(log) <= len(old.document_json["design"].get("service_log", [])):
        return logged and new.document_json["design"].get("group_size") != old.document_json["design"].get("group_size")
    match log[-1]["event"]:
        case "purchase":
            return is_listed_purchase(log[-1])
        case "level":
            return is_earned_level(log[-1], old.result)
    return logged


def figures(revision):
    result = revision.result
    return result.totals, result.ledger, result.headline, result.stat_block, result.tracks


def flag_keys(member, revision):
    flags = Checker(member.campaign, [member]).flags(member, revision.droid_id, revision.document, revision.result)
    return {flag.problem.key for flag in open_flags(flags)}


ADVENTURED = {"service_log": [{"event": "adventure", "xp": 9000}]}
STARTS = [
    ("d20", None, ADVENTURED),
    ("d20", "guard", {}),
    ("ffg", None, {"directive": "labor"}),
    ("ffg", "last", {}),
    ("drone", "bodyguard", {}),
    ("android", "last", {}),
]


@pytest.mark.slow
@pytest.mark.any_database
@pytest.mark.parametrize(("slug", "example", "changes"), STARTS)
def test_no_change_to_an_approved_document_gets_past_the_gm(gm, slug, example, changes):
    system, table = SYSTEMS[slug], Table(gm, systems=[slug])
    examples = system.examples | {"last": list(system.examples.values())[-1]}
    design = examples[example].document.as_json()["design"] if example else {}
    player = table.join(Client(), "Pilot")
    droid = table.build(player, slug, **design | changes)
    table.decide(table.submit(player, droid))
    member, old = Member.objects.get(name="Pilot"), Revision.objects.get(droid=droid, number=2)
    old_flags, lines, faults, tried, queued = flag_keys(member, old), Event.objects.count(), [], 0, 0
    for path, data in variations(declared(system.document), old.document_json, system.book):
        try:
            document = system.parse(data)
        except MalformedError:
            continue
        with transaction.atomic():
            new = revise(droid, document, old.number)
            is_approved = Approval.objects.filter(revision=new).exists()
            is_queued = Submission.objects.filter(revision=new, status="pending").exists()
            is_logged = Event.objects.count() > lines
            if is_approved and figures(new) != figures(old) and not may_stay_approved(old, new, is_logged):
                faults.append(f"{path}: a figure moved, and it is still approved")
            if flag_keys(member, new) - old_flags and (is_approved or not is_queued):
                faults.append(f"{path}: a new flag is not in the queue")
            if is_approved and is_queued:
                faults.append(f"{path}: it is both approved and in the queue")
            tried, queued = tried + 1, queued + is_queued
            transaction.set_rollback(True)
    assert not faults, f"{len(faults)} faults in {tried} changes:\n" + "\n".join(faults)
    assert 0 < queued < tried
