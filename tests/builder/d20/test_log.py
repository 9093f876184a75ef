"""A wipe's choices and a level's specialities, in the form."""

import re

from tests.support.d20 import classed, feats
from tests.support.forms import Tab


def opened(client, **design):
    return Tab(client, "/build/d20/").load({"system": "d20", "design": design})


def test_a_level_offers_the_specialities_that_the_droid_has(client):
    history = {"skill": "knowledge", "name": "History", "ranks": 4}
    tab = opened(client, **classed(diplomat=1), specialities=[history]).press("Level")
    assert ".skills.knowledge" not in tab.html
    (level,) = tab.press("Knowledge (History)").state["design"]["service_log"]
    assert (level["skills"], [(row["name"], row["ranks"]) for row in level["specialities"]]) == ({}, [("History", 1)])


def test_a_wipe_says_what_was_lost_and_takes_another_choice(client):
    tab = opened(client, **classed(thug=1, soldier=2), chosen_feats=feats("alertness", "iron-will"))
    assert "feats: Iron Will" in tab.press("Memory wipe").page.text
    name = re.search(r'name="([^"]+keep_feats)" value="iron-will"', " ".join(tab.html.split()))[1]
    assert "feats: Alertness" in tab.type({name: "iron-will"}).page.text
