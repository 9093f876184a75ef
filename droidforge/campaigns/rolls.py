"""Dice rolled on the site for a campaign's droid, and what a GM spends on them."""

from collections.abc import Sequence
from secrets import SystemRandom
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from droidforge.accounts.keys import hashed
from droidforge.campaigns.log import record as log
from droidforge.campaigns.models import Member, Roll, SpendRevision, Turn
from droidforge.campaigns.news import mail
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.roles import entry_of, live_entries
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.saving import locked_newest, revise
from droidforge.ui import site_of
from rules.dice import Record, Spends
from rules.document import Document
from rules.registry import SYSTEMS, parse_stored


def store_roll(request: HttpRequest, revision: Revision, roll_id: str, record: Record, **kwargs: Any) -> None:
    droid = revision.droid
    member = live_entries().get(droid=droid).member
    roll = member.rolls.create(id=roll_id, system_slug=droid.system_slug, droid=droid, record=record)
    log(member, "rolled for", droid=droid, detail=f"{roll.figure.label}: {roll.figure.value}")
    note_turns(revision)
    if roll.turns.exists():
        gms = member.campaign.members.filter(is_gm=True)
        mail(
            member,
            f"rolled for {droid.title}, and left the GM symbols to spend",
            gms,
            site_of(request) + roll.get_absolute_url(),
        )


def write_in_spends(droid: Droid, document: Document) -> Document:
    """At every save, so that neither a stale tab nor the API can erase them."""
    if droid.system.dice and (entry := entry_of(droid.id)):
        return with_spends(document, list(entry.member.rolls.all()))
    return document


def with_spends(document: Document, rolls: Sequence[Roll]) -> Document:
    """A roll that no GM has spent has no spends, whatever the player wrote."""
    system = SYSTEMS[document.system]
    if system.dice is None:
        return document
    spent = system.dice.with_gm_spends(document, {roll.id: roll.spends for roll in rolls})
    return parse_stored(spent.as_json())


def decided_spends(member: Member) -> dict[str, Spends]:
    return {roll.id: roll.spends for roll in member.rolls.filter(spent_by__isnull=False)}


def note_turns(revision: Revision, **kwargs: Any) -> None:
    """Worked out afresh from the newest revision, so that a badge needs to open no Document."""
    droid = revision.droid
    if droid.system.dice is None:
        return
    Turn.objects.filter(droid=droid).delete()
    if entry := entry_of(droid.id):
        ids = [turn.roll_id for turn in droid.system.dice.gm_turns(revision.document)]
        Turn.objects.bulk_create(Turn(roll=roll, droid=droid) for roll in entry.member.rolls.filter(id__in=ids))


def altered(roll: Roll, document: Document) -> str:
    """Spends are final, so they wait until the design has the symbols that were rolled."""
    uses = roll.dice.uses(document, {roll.id: roll.record})
    changed = any(use.roll_id == roll.id and use.altered for use in uses)
    return "The player has changed this roll's symbols. Ask them to put the roll back first." if changed else ""


@transaction.atomic
def spend(gm: Member, roll: Roll, picks: Sequence[tuple[str, str]], site: str) -> None:
    """The one way in which a GM changes a player's droid. Its copies share the roll, and so the spends."""
    newest = [locked_newest(turn.droid_id) for turn in Turn.objects.live().filter(roll=roll).order_by("droid")]
    picks_hash = hashed(repr(list(picks)))
    if Roll.objects.filter(id=roll.id, spent_by=gm, picks_hash=picks_hash).exists():
        return
    if not newest:
        raise RefusedError("No droid in the campaign uses this roll now.")
    if fault := altered(roll, newest[0].document):
        raise RefusedError(fault)
    decision = roll.dice.decide(newest[0].document, roll.id, picks, SystemRandom())
    undecided = Roll.objects.filter(id=roll.id, spent_by=None)
    bought = {"spends": decision.spends, "summary": decision.summary, "secret": decision.secret}
    if not undecided.update(spent_by=gm, picks_hash=picks_hash, **bought):
        raise RefusedError("Nothing changed: a GM has already spent this roll.")
    for revision in newest:
        if roll.dice.with_gm_spends(revision.document, {roll.id: decision.spends}) != revision.document:
            reason = "The GM spent a roll's symbols"
            written = revise(revision.droid_id, revision.document, revision.number, reason=reason)
            SpendRevision.objects.create(revision=written)
    droid = newest[0].droid
    Roll.objects.filter(id=roll.id).update(news_for_player=gm != roll.member)
    log(gm, "spent the GM's symbols on", droid=droid, detail=decision.summary)
    player = gm.campaign.members.filter(id=roll.member_id)
    mail(gm, f"spent the GM's symbols on {droid.title}", player, site + droid.get_absolute_url())
