"""Waivers and approvals outlast an upgrade, and any rewording."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from droidforge.campaigns.models import GameRules, Submission, Waiver
from droidforge.sheets.models import Revision
from rules.system import System
from tests.support.campaigns import edit, sign_in
from tests.support.forms import text_of
from tests.support.server import Server, droidforge
from tests.support.visitors import Visitor

BACKUP = Path(__file__).parent / "stored" / "waived-1.0.0.jsonl.gz"


def unwaived(visitor, review):
    """Errors and warnings. A later release may add notes."""
    return re.findall(
        r'<span class="status (?:error|warning)">(?:Error|Warning)</span>\s*([^<]+?)\s*<', visitor.get(review).text
    )


def test_what_a_gm_waived_and_approved_in_release_1_holds_after_a_restore(tmp_path, database):
    droidforge(tmp_path, "restore", str(BACKUP), DATABASE_URL=database).check_returncode()
    with Server(tmp_path, DATABASE_URL=database) as site:
        gm = Visitor(site)
        sign_in(gm, "referee")
        campaign = re.search(r'href="(/c/\w+/)"', gm.get("/campaigns/").text)[1]
        assert text_of(gm.get(campaign)).count("Today's rules would change it") == 0
        queue, gunner = gm.get(f"{campaign}queue/"), Visitor(site)
        assert text_of(queue).count("Replaced by a resubmission") == 1
        assert "100 cr or $100" in text_of(gm.get(campaign))
        sign_in(gunner, "gunner")
        assert "asked for changes to Scout" in text_of(gm.get(f"{campaign}log/"))
        assert not re.search("asked for changes|Diary", text_of(gunner.get(f"{campaign}log/")))
        reviews = re.findall(r'href="(/c/\w+/reviews/\w+/)"', queue.text)[2:]
        pages = [gm.get(review).text for review in reviews]
        assert not any('<span class="status note">Note</span>' in page for page in pages)
        assert "For typed-figures:In play#1" in pages[-1]
        (void,) = [message for review in reviews for message in unwaived(gm, review)]
        assert "at most 1 armour" in void
        resubmitted = []
        for page in pages:
            droid, number = re.search(r'href="/d/(\w+)/r/(\d+)/"', page).groups()
            sent = gm.post(f"{campaign}droids/{droid}/submit/", {"base": number})
            resubmitted += unwaived(gm, sent["Location"])
            assert "Approved by Referee" in text_of(gm.get(f"/d/{droid}/"))
        assert resubmitted == [void]


@pytest.fixture
def reword(monkeypatch):
    """From the call on, the engine is a later release's."""
    evaluate = System.evaluate

    def reworded(system, document):
        result = evaluate(system, document)
        return replace(
            result,
            problems=tuple(replace(each, message=f"Mind: {each.message}") for each in result.problems),
            ledger=tuple(replace(each, label=each.label.upper()) for each in result.ledger),
            details=result.details | {"service_log": [each.upper() for each in result.details["service_log"]]},
        )

    return lambda: monkeypatch.setattr(System, "evaluate", reworded)


def test_rewording_voids_no_waiver_and_no_approval(table, player, reword):
    droid = table.build(player, size="huge", custom_items=[{"name": "Rope", "cost": 5}], class_bonuses={"attack": 9})
    review = table.submit(player, droid)
    for flag in table.gm.get(review).context["flags"]:
        table.gm.post(f"{review}waive/", {"mark": flag.mark, "text": "A gift"})
    table.decide(review)
    edit(player, droid, {"service_log": [{"event": "adventure", "xp": 400}]})
    reword()
    assert not table.gm.get(table.url).context["party"][0].would_differ
    edit(player, droid, notes="Dented")
    assert "Approved by Referee" in text_of(player.get(f"/d/{droid}/"))
    assert "struck" not in text_of(table.gm.get(f"{table.url}log/"))
    for page in (review, table.submit(player, droid)):
        flags = table.gm.get(page).context["flags"]
        assert len(flags) >= 4
        assert all(flag.waiver for flag in flags)
    assert any(flag.problem.message.startswith("Mind: ") for flag in flags)


def test_keys_that_a_stored_document_lacks_void_no_waiver_and_no_approval(table, player):
    table.set_rules(bans={"presets": ["presets:comlink"]})
    droid = table.build(player, custom_items=[{"name": "Comlink", "cost": 5}])
    review = table.submit(player, droid)
    table.gm.post(f"{review}waive/", {"mark": table.gm.get(review).context["flags"][0].mark, "text": "A gift"})
    table.decide(review)
    older = {"system": "d20", "name": "Mule", "design": {"custom_items": [{"name": "Comlink", "cost": 5}]}}
    Revision.objects.update(document_json=older)
    edit(player, droid, notes="Dented")
    assert "Approved by Referee" in text_of(player.get(f"/d/{droid}/"))
    assert "Waived Comlink is banned" in text_of(table.gm.get(table.submit(player, droid)))


def test_a_waiver_lapses_when_the_budget_that_it_passed_is_lowered(table, player):
    review = table.submit(player, table.build(player, size="huge"))
    table.gm.post(f"{review}waive/", {"mark": table.gm.get(review).context["flags"][0].mark, "text": "A gift"})
    table.change_member("Pilot", "budget", budget="500")
    assert "Error This is 1,200 cr over" in text_of(table.gm.get(review))


@pytest.mark.parametrize(
    ("preset", "name", "item"),
    [("comlink", "Comlink", "comlink"), ("diagnostics", "Diagnostics", "diagnostics-package")],
)
def test_a_stored_ban_on_a_preset_comes_to_cover_its_item_and_its_waiver_holds(table, player, preset, name, item):
    ban = f"presets:{preset}"
    table.set_rules(bans={"presets": [ban]})
    droid = table.build(player, custom_items=[{"name": name, "cost": 5}])
    review = table.submit(player, droid)
    table.gm.post(f"{review}waive/", {"mark": table.gm.get(review).context["flags"][0].mark, "text": "A gift"})
    table.decide(review)
    GameRules.objects.update(bans=[ban])
    Waiver.objects.update(problem_key=f"ban:{ban}#1", terms=Waiver.objects.get().terms | {"bans": [ban]})
    Submission.objects.update(approved_terms=Submission.objects.get().approved_terms | {"bans": [ban]})

    migration = import_module("droidforge.campaigns.migrations.0008_bans_on_listed_items")
    migration.extend_bans(apps, SimpleNamespace(connection=connection))

    both = [ban, f"equipment:{item}"]
    assert GameRules.objects.get().bans == both
    assert Waiver.objects.get().terms["bans"] == Submission.objects.get().approved_terms["bans"] == both
    edit(player, droid, notes="Dented")
    assert f"Waived {name} is banned" in text_of(table.gm.get(table.submit(player, droid)))
