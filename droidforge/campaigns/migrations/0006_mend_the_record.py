"""Brings what 1.0.0 stored into line with today's budgets, log and statuses. The verbs here are 1.0.0's."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q

REVIEW_VERBS = ("asked for changes to", "rejected", "withdrew")


def split_budgets(apps: Any, schema_editor: Any) -> None:
    """The one figure bound droids priced in dollars too, and goes on doing so."""
    for model, column in (("Campaign", "budget"), ("Member", "own_budget")):
        rows = apps.get_model("campaigns", model).objects
        for pk, budget in list(rows.exclude(**{column: None}).values_list("pk", column)):
            rows.filter(pk=pk).update(other_budgets={"$": budget})


def make_lines_private(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("campaigns", "Event").objects
    submissions = apps.get_model("campaigns", "Submission").objects
    before = submissions.filter(
        campaign=OuterRef("campaign"), droid=OuterRef("droid"), created__lte=OuterRef("created")
    )
    events.filter(verb__in=REVIEW_VERBS).update(for_gms=True, reader=before.order_by("-created").values("member")[:1])
    events.filter(verb="changed the budget of").update(for_gms=True, reader=F("subject"))
    of_deleted_accounts = Q(droid=None) | Q(droid__owner=None, droid__key_hash="")
    named = events.filter(of_deleted_accounts).exclude(droid_title="")
    named.update(droid=None, droid_title="a deleted droid", detail="")


def tell_replaced_from_withdrawn(apps: Any, schema_editor: Any) -> None:
    """A resubmission closed the one that waited, in the same instant."""
    submissions = apps.get_model("campaigns", "Submission").objects
    withdrawn = submissions.filter(status="withdrawn")
    instant = (OuterRef("closed"), OuterRef("closed") + timedelta(seconds=1))
    successor = submissions.filter(droid=OuterRef("droid"), member=OuterRef("member"), created__range=instant)
    withdrawn.filter(Exists(successor)).update(status="replaced")


def clear_false_news(apps: Any, schema_editor: Any) -> None:
    """A closed submission with no comment has no reply to read."""
    closed = apps.get_model("campaigns", "Submission").objects.exclude(status="pending")
    closed.filter(comments=None).update(news_for_gms=False)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_budgets_and_private_lines")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (split_budgets, make_lines_private, tell_replaced_from_withdrawn, clear_false_news)
    ]
