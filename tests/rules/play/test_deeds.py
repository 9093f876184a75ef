"""A droid that cannot act has its deeds off, and its player can overrule that."""

import random

import pytest

from rules.registry import SYSTEMS
from tests.support.table import Table, playable

pytestmark = pytest.mark.any_database

DEEDS = {"attack", "skill", "strike", "drill", "drill_hit", "self_destruct", "endurance", "recover", "recharge_shield"}
CONDITIONS = {
    "d20": {"Knocked out": "knocked out", "Stunned": "stunned", "Shut down": "shut down"},
    "ffg": {"Staggered": "staggered", "Shut down": "shut down"},
    "drone": {},
    "android": {"No power": "no power", "No actions": "no actions"},
}
STOPS = [
    *((slug, "condition", {"name": name}, word) for slug, rows in CONDITIONS.items() for name, word in rows.items()),
    *((slug, "set_status", {"status": status}, status) for slug in SYSTEMS for status in ("disabled", "destroyed")),
    *((slug, "damage", {"amount": 100_000}, "") for slug in SYSTEMS),
]


def tables(slug):
    return [Table(playable(each.document), random.Random(1)) for each in SYSTEMS[slug].examples.values()]


@pytest.mark.parametrize(("slug", "action", "fields", "word"), STOPS)
def test_every_deed_is_off_with_its_reason_until_it_is_overruled(slug, action, fields, word):
    tried = 0
    for table in tables(slug)[:8]:
        able = {offer.action: offer for offer in table.view.offers() if offer.action in DEEDS and not offer.unavailable}
        table.do(action, **fields)
        if not word and table.state["status"] == "active":
            continue
        stopped = table.state
        assert not any(offer.unavailable for offer in (table.view.hit, table.view.repair, table.view.next_round))
        for offer in (table.unit.view(stopped).offer(each.key) for each in able.values()):
            table.state, data = stopped, table.unit.read_form(dict(offer.hidden))
            assert offer.overrulable
            assert word in offer.unavailable
            assert table.refusal(**data) == offer.unavailable
            assert table.do(**data, anyway=True).words[0] == "It acts anyway, by its player’s ruling."
            tried += 1
    assert tried


def test_a_group_with_nobody_standing_does_not_attack():
    document = next(each.document for each in SYSTEMS["ffg"].examples.values() if playable(each.document).forms_groups)
    table = Table(playable(document, members=3), random.Random(1))
    table.do("set", what="damage", value=3 * table.unit.figures["wounds"])
    table.do("attack", what="unarmed")
    table.do("set", what="damage", value=3 * table.unit.figures["wounds"] + 1)
    assert table.refusal("attack", what="unarmed") == "Nobody in the group is standing."


def test_a_droid_that_is_down_can_be_repaired_but_not_by_itself():
    table = Table.of("ffg")
    table.do("damage", amount=100)
    assert "cannot act" in table.refusal("repair_check", itself=True, success=1)
    assert "anyway" in [field.name for field in table.view.offer("repair_check").fields]
    table.do("repair_check", success=1)


def test_a_disabled_droid_that_is_set_active_by_hand_acts():
    table = Table.of("d20")
    table.do("damage", amount=12)
    table.do("set_status", status="active")
    assert table.do("attack", what="unarmed", faces="1").rolls
