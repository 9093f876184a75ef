"""Every figure, meter and problem leads to a rule, and every rule to its table."""

import json
import re
from pathlib import Path

import pytest
from django.apps import apps

from droidforge.reference.tables import tables_of
from rules.registry import SYSTEMS
from rules.tables import RulesTable
from tests.support.droids import fullest, save
from tests.support.first_release import saved_in

every_game = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def documents_of(system):
    cases = json.loads((Path(__file__).parents[1] / "cases" / f"{system.slug}.json").read_bytes())
    yield from (example.document for example in system.examples.values())
    yield from (system.parse(case["document"]) for case in cases)
    yield from (document for document, _ in saved_in(system.slug))
    yield fullest(system.slug)


def ruled_parts(result):
    """Each as where it is, and its rule."""
    yield from ((f"headline {figure.label}", figure.rule) for figure in result.headline)
    yield from ((f"block {block.title}", figure.rule) for block in result.stat_block for figure in block.figures)
    yield from ((f"meter {meter.label}", meter.rule) for meter in result.meters)
    yield from ((f"line in {line.section}", line.rule) for line in result.ledger)
    yield from ((f"problem {re.split('[:#]', problem.key)[0]}", problem.rule) for problem in result.problems)


@every_game
def test_every_figure_meter_line_and_problem_names_a_rule(system):
    parts = {part for document in documents_of(system) for part in ruled_parts(system.evaluate(document))}
    assert sorted(part for part in parts if part[1] not in system.book.rules) == []


@every_game
def test_the_sheet_draws_a_link_for_each(client, db, system):
    for example in system.examples.values():
        html = client.get(f"/d/{save(client, **example.document.as_json())}/").text
        links = re.findall(rf'href="/rules/{system.slug}/#rule-([\w-]+)"', html)
        rules = [rule for _, rule in ruled_parts(example.result)]
        assert [rule for rule in set(rules) if links.count(rule) < rules.count(rule)] == []


@every_game
def test_each_rule_leads_to_its_table_and_each_table_back(stranger, system):
    html = stranger.get(f"/rules/{system.slug}/").text
    entries = dict(re.findall(r'<section class="card entry" id="([\w-]+)">(.*?)</section>', html, re.DOTALL))
    links = {anchor: set(re.findall(r'href="#([\w-]+)"', entry)) for anchor, entry in entries.items()}
    (words_alone,) = (
        model.without_table
        for model in apps.get_app_config("rules").get_models()
        if issubclass(model, RulesTable) and model.__module__.startswith(f"rules.{system.slug}.")
    )
    assert set().union(*links.values()) <= entries.keys()
    assert {slug for slug in system.book.rules if not links[f"rule-{slug}"]} == set(words_alone)
    assert [table.title for table in tables_of(system) if not links[table.anchor]] == []
    assert {slug for table in tables_of(system) for slug in table.model.used_by} <= system.book.rules.keys()
