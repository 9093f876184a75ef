"""Each headline figure is in each format that holds a stat block."""

import json
import re

import pytest

from droidforge.exports.formats import find_format, formats_of
from rules.registry import SYSTEMS, evaluate
from tests.support.droids import fullest, save
from tests.support.forms import text_of
from tests.support.foundry import first_import
from tests.support.random_designs import minion_group, random_design

POSTS = ["text", "markdown", "bbcode", "discord"]


def designs(slug):
    examples = [example.document for example in SYSTEMS[slug].examples.values()]
    return [SYSTEMS[slug].blank(), *examples, fullest(slug), *(random_design(slug, seed) for seed in range(8))]


def written(document, result, name):
    system = SYSTEMS[document.system]
    return find_format(system, name).write(document, result, system.book)


def missing(result, text):
    """Return the headline figures whose label is not followed by their value, markup and footnote marks aside."""
    plain = re.sub(r"\[/?b\]|[\\*†‡§?]", "", text)
    patterns = [rf"\b{re.escape(each.label)}\s+{re.escape(each.value)}(?!\d)" for each in result.headline]
    assert patterns
    return [pattern for pattern in patterns if not re.search(pattern, plain)]


def test_every_format_is_tested_here_unless_it_is_the_bill_or_the_design():
    slugs = {each.slug for system in SYSTEMS.values() for each in formats_of(system)}
    assert slugs - {"csv", "json"} == {*POSTS, "adversaries", "foundry"}


@pytest.mark.parametrize("slug", SYSTEMS)
def test_every_post_has_every_headline_figure(slug):
    for document in designs(slug):
        result = evaluate(document)
        assert {name: missing(result, written(document, result, name)) for name in POSTS} == {n: [] for n in POSTS}


@pytest.mark.django_db
@pytest.mark.parametrize("slug", SYSTEMS)
def test_the_sheet_and_the_card_have_every_headline_figure(client, slug):
    for example in SYSTEMS[slug].examples.values():
        droid = save(client, **example.document.as_json())
        for address in (f"/d/{droid}/", f"/cards/?d={droid}"):
            assert missing(example.result, text_of(client.get(address))) == []


def test_both_ffg_tools_show_every_headline_figure():
    for document in [*designs("ffg"), minion_group(6)]:
        result = evaluate(document)
        headline = {figure.label: figure.value.replace(",", "") for figure in result.headline}
        site = json.loads(written(document, result, "adversaries"))[0]["derived"]
        actor = json.loads(written(document, result, "foundry"))
        shown, system = first_import(actor), actor["system"]
        wounds = system["unit_wounds"]["value"] if actor["type"] == "minion" else shown["wounds.max"]
        for soak, threshold, (melee, ranged) in [
            (site["soak"], site["wounds"], site["defence"]),
            (shown["soak.value"], wounds, system["stats"]["defence"].values()),
        ]:
            assert {"Soak": str(soak), "Wounds": str(threshold), "Defense": f"{melee} / {ranged}"} == headline
        assert shown.get("strain.max") == result.totals["strain"]
        assert shown["encumbrance.max"] == 5 + result.totals["characteristics"]["brawn"]
