"""Counts agree with their nouns, and a row that was never filled in is not printed."""

import json
import re
from dataclasses import replace

import pytest

from droidforge.sheets.display.choices import choices_of
from droidforge.sheets.models import Revision
from rules.registry import SYSTEMS
from rules.result import Block, Figure
from rules.stored_results import read_result
from tests.support.droids import save
from tests.support.forms import text_of
from tests.support.random_designs import random_design

NOUNS = "squares|spaces|points|pts|years|levels|ranks|feats|hours|days|rounds|wounds|successes|shots|times|slots"
ONE_OF_MANY = re.compile(rf"(?<![\w.,/–])1 (?:{NOUNS})\b")


def choices_in_words(document):
    return " | ".join(text for _, text in choices_of(document).values())


def test_a_speed_of_one_is_one_square():
    document = SYSTEMS["drone"].parse({"system": "drone", "design": {"locomotion": [{"type": "walking", "speed": 1}]}})
    assert "(speed 1 square)" in choices_in_words(document)


@pytest.mark.parametrize("slug", SYSTEMS)
def test_no_plural_follows_a_one(slug):
    system = SYSTEMS[slug]
    examples = (example.document for example in system.examples.values())
    for document in [*examples, *(random_design(slug, seed) for seed in range(12))]:
        text = json.dumps(system.evaluate(document).as_json(), ensure_ascii=False) + choices_in_words(document)
        assert [text[found.start() - 40 : found.end()] for found in ONE_OF_MANY.finditer(text)] == []


def test_a_blank_bonus_is_not_printed_even_if_it_was_saved_so(client):
    bonuses = [{"to": "hit_points", "amount": amount, "reason": "Unnamed"} for amount in (0, 3)]
    droid = save(client, "drone", design={"saga": {"bonuses": bonuses}})
    today = Revision.objects.get(droid=droid).result
    (typed,) = (block for block in today.stat_block if block.title == "Typed bonuses")
    assert [figure.value for figure in typed.figures] == ["+3"]

    as_saved = Block(typed.title, "list", tuple(Figure("Hit points", f"+{each} (Unnamed)") for each in (0, 3)))
    saved = replace(today, stat_block=tuple(as_saved if each is typed else each for each in today.stat_block))
    Revision.objects.filter(droid=droid).update(result_json=saved.as_json())
    text = text_of(client.get(f"/d/{droid}/"))
    assert "Typed bonuses Hit points +3" in text
    assert "(Unnamed)" not in text
    assert "Out of date" not in text


@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_result_saved_before_the_folds_gets_those_of_today(slug):
    system = SYSTEMS[slug]
    examples = (example.document for example in system.examples.values())
    for document in [*examples, *(random_design(slug, seed) for seed in range(12))]:
        today = system.evaluate(document)
        stored = today.as_json()
        for block in stored["stat_block"]:
            for figure in block["figures"]:
                del figure["fold"]
        assert read_result(stored, document.as_json).stat_block == today.stat_block


def test_a_group_saved_with_the_old_label_for_its_wounds_is_not_out_of_date(client):
    droid = save(client, "ffg", design=SYSTEMS["ffg"].examples["sentries"].document.as_json()["design"])
    stored = Revision.objects.get(droid=droid).result_json
    figures = (figure for block in stored["stat_block"] for figure in block["figures"])
    (wounds,) = (figure for figure in figures if figure["label"] == "Group wounds (4 minions)")
    wounds.update(label="Wounds, group of 4", key="")
    Revision.objects.filter(droid=droid).update(result_json=stored)
    text = text_of(client.get(f"/d/{droid}/"))
    assert "Wounds, group of 4" in text
    assert "Out of date" not in text
    assert "Use the new stat block" not in text
