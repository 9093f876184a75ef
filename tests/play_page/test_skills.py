"""A play page folds away the skills that the sheet does."""

import re

import pytest

from tests.support.forms import Tab
from tests.support.play import PlayPage

pytestmark = pytest.mark.django_db


def skills_in_view_and_folded(client, document):
    droid = Tab(client, f"/build/{document['system']}/").load(document).save()
    page = PlayPage(client, droid).page
    groups = {group.key: {offer.label for offer in group.offers} for group in page.context["groups"]}
    assert not re.search(r'id="group-untrained"[^>]* open', page.text)
    return groups.get("skills", set()), groups.get("untrained", set())


def test_a_d20_skill_with_ranks_or_a_bonus_stays_in_view(client):
    design = {
        "heuristic_processor": True,
        "skills": {"repair": 2},
        "skill_bonuses": {"climb": 1},
        "specialities": [{"skill": "knowledge", "name": "law", "ranks": 1}],
    }
    in_view, folded = skills_in_view_and_folded(client, {"system": "d20", "design": design})
    assert in_view == {"Repair", "Climb", "Knowledge (law)"}
    assert {"Spot", "Hide"} <= folded


def test_a_saga_skill_trained_by_class_or_by_feat_stays_in_view(client):
    saga = {"trained_skills": ["mechanics"], "feats": [{"feat": "skill-training", "choice": "pilot"}]}
    in_view, folded = skills_in_view_and_folded(client, {"system": "drone", "design": {"saga": saga}})
    assert in_view == {"Mechanics", "Pilot"}
    assert "Perception" in folded
