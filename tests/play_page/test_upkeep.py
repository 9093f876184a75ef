"""Upkeep stays out of the way until it is due, and log lines say when they happened."""

import html
import re
from datetime import UTC, datetime

import pytest

from droidforge.play.models import Event
from rules.play.gauges import Gauge, countdown
from tests.support.forms import save_droid
from tests.support.play import PlayPage

pytestmark = pytest.mark.django_db


@pytest.fixture
def play(client):
    return PlayPage(client, save_droid(client, name="Mule"))


def state_card(play):
    page = PlayPage(play.client, play.droid).page.text
    return page[page.index('id="unit-state"') : page.index('id="unit-offers"')]


def test_upkeep_shows_below_the_wounds_only_once_it_is_due(play):
    assert "Due in 1 day" in play.tap("pass_days", days=2).text
    assert not re.search("maint|recharge", state_card(play), re.IGNORECASE)
    play.tap("pass_days", days=29)
    shown = re.findall(r">(Wounds|\w+ due|\d+ days? overdue)<", state_card(play))
    assert shown[:5] == ["Wounds", "Maintenance due", "28 days overdue", "Recharge due", "1 day overdue"]


def test_the_button_beside_upkeep_does_it_once(play):
    play.tap("pass_days", days=3)
    offer = html.unescape(re.search(r'value="(action=maintenance[^"]*)"', state_card(play))[1])
    for _ in range(2):
        play.tap("", offer=offer)
    assert [event["action"] for event in play.stored["events"]] == ["pass_days", "maintenance"]
    assert "Maintenance due" not in state_card(play)


def test_a_count_that_is_not_shown_can_be_set_by_hand(play):
    assert "Set days to maintenance" in play.page.text
    reply = play.tap("set", what="days_since_maintenance", value=1)
    assert "It was due in 3 days, and is now due in 1 day." in reply.text


def test_no_count_reads_as_less_than_nothing_of_its_maximum():
    days = countdown("days", "Days", 3, "day")
    assert [days.text(count) for count in (2, 3, 31)] == ["due in 1 day", "due now", "28 days overdue"]
    wounds = Gauge("damage", "Wounds", 3, counts_down=True, capped=False)
    assert [wounds.text(count) for count in (3, 31)] == ["0 of 3", "−28"]


def test_a_log_line_has_its_time_even_with_no_script(play):
    play.tap("damage", amount=1)
    Event.objects.update(created=datetime(2026, 5, 4, 23, 7, tzinfo=UTC))
    page = PlayPage(play.client, play.droid).page.text
    assert '<time datetime="2026-05-04T23:07:00+00:00" data-utc>4 May 2026, 23:07 UTC</time>' in page
