"""Storing rolls, and what a GM spends their symbols on."""

from collections.abc import Sequence
from secrets import SystemRandom

from django.db import transaction

from droidforge.accounts.keys import hashed
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.log import log_event
from droidforge.campaigns.models import Member, Roll, SpendRevision, Turn
from droidforge.campaigns.notifications import send_mail
from droidforge.campaigns.permissions import entry_of
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import lock_newest, revise
from rules.dice.rolls import Record, Spends
from rules.document import Document
from rules.registry import SYSTEMS, parse_stored


def store_roll(member: Member, revision: Revision, roll_id: str, record: Record, site: str) -> None:
    """Store and log a roll, and mail the GMs if it leaves them symbols to spend."""
    droid = revision.droid
    roll = member.rolls.create(id=roll_id, system_slug=droid.system_slug, droid=droid, record=record)
    log_event(member, "rolled for", droid=droid, detail=f"{roll.figure.label}: {roll.figure.value}")
    update_turns(revision)
    if roll.turns.exists():
        gms = member.campaign.members.filter(is_gm=True)
        send_mail(
            member,
            f"rolled for {droid.title}, and left the GM symbols to spend",
            gms,
            site + roll.get_absolute_url(),
            droid,
        )


def with_spends(document: Document, rolls: Sequence[Roll]) -> Document:
    """Return the Document with the GM's spends on these rolls in place of whatever the player wrote."""
    system = SYSTEMS[document.system]
    if system.dice is None:
        return document
    spent = system.dice.with_gm_spends(document, {roll.id: roll.spends for roll in rolls})
    return parse_stored(spent.as_json())


def decided_spends(member: Member) -> dict[str, Spends]:
    """Return what GMs have bought with this member's rolls, by roll id."""
    return {roll.id: roll.spends for roll in member.rolls.filter(spent_by__isnull=False)}


def update_turns(revision: Revision) -> None:
    """Record which of the droid's rolls have symbols for a GM, so that a badge need open no Document."""
    droid = revision.droid
    if droid.system.dice is None:
        return
    Turn.objects.filter(droid=droid).delete()
    if entry := entry_of(droid.id):
        ids = [turn.roll_id for turn in droid.system.dice.gm_turns(revision.document)]
        Turn.objects.bulk_create(Turn(roll=roll, droid=droid) for roll in entry.member.rolls.filter(id__in=ids))


def altered_roll_fault(roll: Roll, document: Document) -> str:
    """Return a refusal if the design has other symbols than were rolled, since spends are final."""
    uses = roll.dice.uses(document, {roll.id: roll.record})
    changed = any(use.roll_id == roll.id and use.altered for use in uses)
    return "The player has changed this roll's symbols. Ask them to put the roll back first." if changed else ""


@transaction.atomic
def spend(gm: Member, roll: Roll, picks: Sequence[tuple[str, str]], site: str) -> None:
    """Store what a GM buys with a roll's symbols, and write it into each droid that uses the roll."""
    newest = [lock_newest(turn.droid_id) for turn in Turn.objects.live().filter(roll=roll).order_by("droid")]
    picks_hash = hashed(repr(list(picks)))
    if Roll.objects.filter(id=roll.id, spent_by=gm, picks_hash=picks_hash).exists():
        return
    if not newest:
        raise RefusedError("No droid in the campaign uses this roll now.")
    if fault := altered_roll_fault(roll, newest[0].document):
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
    log_event(gm, "spent the GM's symbols on", droid=droid, detail=decision.summary)
    player = gm.campaign.members.filter(id=roll.member_id)
    send_mail(gm, f"spent the GM's symbols on {droid.title}", player, site + droid.get_absolute_url(), droid)
