"""Gives 1.0.0's waivers, approvals and GMs' revisions keys made of data.

1.0.0 stored a problem as a mark: the SHA-256 of its key, its message and the choice at fault. A waiver also stored the
message, so its key is found by trying each key and choice that the stored revision could have had. The sentences and
key orders here are 1.0.0's. Nothing of a later engine is used.
"""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from django.db import migrations

# A row was hashed with its keys in this order, which PostgreSQL does not keep.
ROW_KEYS = """
    name attack damage range critical notes
    name cost kg quantity
    name cost weight payload damage mounts
    name cost weight location weapon facing
    slug name description cost kg
    slug name description cost kg by_size
    slug name description cost weight payload damage mounts
    item improved
    item xp carried
    item xp
    item ability
    item movement speed
    item quantity
    event xp share
    event equipment custom_item
    event kind ability skills feats class_bonuses
    vitality attack defense fortitude reflex will
    type speed biped climbing_claws jump_servos magnetic_feet exclusive limited
    roll roll_id faces spends traded boost setback upgrades crafter
    success failure advantage threat triumph despair
    option choice
    intellect mechanics computers talents schematics patterns
    brawn agility intellect cunning willpower presence
    slug name description difficulty hours picks pick_kind pick_rank skills talents makes_nemesis
    slug name description cost rarity restricted difficulty hours type characteristics soak wounds strain \
        melee_defense ranged_defense silhouette
"""
ORDERS = {frozenset(line.split()): line.split() for line in ROW_KEYS.splitlines()}
LIMITS = "size body restricted professional_levels hero_levels locomotion speed items armour skill".split()  # noqa: SIM905
STEPS = ("construction", "programming")
MOST_REPEATS = 20


def fill_keys(apps: Any, schema_editor: Any) -> None:
    for waiver in apps.get_model("campaigns", "Waiver").objects.order_by("id"):
        _key_waiver(waiver)
    for submission in apps.get_model("campaigns", "Submission").objects.filter(status="approved").iterator():
        submission.approved_terms = _terms_when_approved(submission)
        submission.save(update_fields=["approved_terms"])
    spent = apps.get_model("sheets", "Revision").objects.filter(reason="The GM spent a roll's symbols")
    model = apps.get_model("campaigns", "SpendRevision")
    model.objects.bulk_create(model(revision_id=pk) for pk in spent.values_list("pk", flat=True))


def _key_waiver(waiver: Any) -> None:
    """One whose problem is not found keeps an empty key: it stays in the record, and waives nothing."""
    revision, terms = waiver.submission.revision, _terms_now(waiver.submission)
    if budget := re.match(r"This is .* over the budget of \$?([\d,]+)", waiver.message):
        terms["budget"] = int(budget[1].replace(",", ""))
    key = "" if _limit_has_moved(waiver.message, terms["limits"]) else _problem_key(waiver, revision, terms)
    waiver.terms = terms
    for waiver.problem_key in _by_rule(key, revision.result_json):
        waiver.save()
        waiver.pk = None


def _problem_key(waiver: Any, revision: Any, terms: dict[str, Any]) -> str:
    document, result = revision.document_json, revision.result_json
    stored = [problem["key"] for problem in result["problems"] if problem["message"] == waiver.message]
    if len(stored) == 1:
        return str(stored[0])
    parts = _parts([document["design"], document["house_rules"]["homebrew"]])
    # By their repr, which tells True from 1 as the mark did.
    choices = {repr(choice): choice for choice in map(_as_hashed, parts)}.values()
    for key in stored or _review_keys(document, result, terms):
        if any(_mark(key, waiver.message, choice) == waiver.mark for choice in choices):
            return str(key)
    return ""


def _review_keys(document: dict[str, Any], result: dict[str, Any], terms: dict[str, Any]) -> Iterator[str]:
    """The keys of the problems that a review adds to a Result's own."""
    yield from ("game", "budget#1", "dice:copy#1")
    yield from (f"typed:{line['key']}" for line in result["ledger"] if line["origin"] == "typed")
    yield from (f"typed-figures:{block['title']}#1" for block in result["stat_block"])
    yield from (f"homebrew:{row['slug']}#1" for rows in document["house_rules"]["homebrew"].values() for row in rows)
    for step in STEPS if document["system"] == "ffg" else ():
        for index, attempt in enumerate(document["design"][step]):
            yield from (f"{kind}:{attempt['roll_id']}" for kind in ("awaiting-gm", "spent-since"))
            fields = [f"{step}.{index}", *(f"{step}.{index}.spends.{n}" for n in range(len(attempt["spends"])))]
            yield from (f"dice:{kind}:{field}#1" for kind in ("mismatch", "typed", "help") for field in fields)
    repeatable = [
        *(f"limit:{name}" for name in LIMITS),
        *(f"{kind}:{step}" for kind in ("limit:dice", "dice:plan") for step in STEPS),
        *(f"ban:{ban}" for ban in terms["bans"]),
    ]
    yield from (f"{key}#{n}" for n in range(1, MOST_REPEATS + 1) for key in repeatable)


def _by_rule(key: str, result: dict[str, Any]) -> list[str]:
    """Typed figures were flagged by their block's title, and are now flagged by their rule."""
    typed = [
        f"typed-figures:{figure['rule']}#1"
        for block in result["stat_block"]
        for figure in block["figures"]
        if figure["origin"] == "typed" and key == f"typed-figures:{block['title']}#1"
    ]
    return list(dict.fromkeys(typed)) or [key]


def _limit_has_moved(message: str, limits: dict[str, Any]) -> bool:
    bound = re.search(r"campaign allows(?: at most ([\d,]+) |: its limit is (\w+))", message)
    return bound is not None and (bound[1] or bound[2]).replace(",", "").lower() not in map(str, limits.values())


def _terms_now(submission: Any) -> dict[str, Any]:
    campaign, own_budget = submission.campaign, submission.member.own_budget
    rules = campaign.game_rules.filter(system_slug=submission.droid.system_slug).first()
    tables = rules.house_rules.get("homebrew", {}) if rules else {}
    return {
        "budget": campaign.budget if own_budget is None else own_budget,
        "limits": rules.limits if rules else {},
        "bans": rules.bans if rules else [],
        "house_rules": {"homebrew": {table: [{"slug": row["slug"]} for row in rows] for table, rows in tables.items()}},
    }


def _terms_when_approved(submission: Any) -> dict[str, Any]:
    """Whatever may have changed since is left out, so that the roster errs towards telling the GM."""
    terms = _terms_now(submission)
    if submission.campaign.events.filter(created__gt=submission.closed, verb__startswith="changed the rules").exists():
        terms |= {"limits": {}, "bans": [], "house_rules": None}
    if (budget := terms["budget"]) is not None:
        over = submission.revision.result_json["totals"]["cost"] - budget
        amounts = (f"{over:,} cr over the budget of {budget:,} cr", f"${over:,} over the budget of ${budget:,}")
        marks = {_mark("budget#1", f"This is {each}. Choose something cheaper.", None) for each in amounts}
        if marks.isdisjoint(submission.approved_flags):
            terms["budget"] = None
    return terms


def _mark(key: str, message: str, choice: object) -> str:
    return sha256(repr((key, message, choice)).encode()).hexdigest()


def _parts(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _parts(part)


def _as_hashed(value: Any) -> str | int | None:
    if isinstance(value, dict):
        return json.dumps(_ordered(value), separators=(",", ":"), ensure_ascii=False)
    return value if isinstance(value, str | int) else None


def _ordered(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _ordered(value[key]) for key in ORDERS.get(frozenset(value), value)}
    return [_ordered(part) for part in value] if isinstance(value, list) else value


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_keys_from_data")]

    operations = [migrations.RunPython(fill_keys, migrations.RunPython.noop)]
