import re

from droidforge.campaigns.models import Submission
from droidforge.garages import payments
from droidforge.garages.models import Garage
from droidforge.sheets.models import Droid
from tests.support.campaigns import edit
from tests.support.ffg import FFG
from tests.support.forms import Tab, text_of
from tests.support.garages import newest
from tests.support.party import pay, set_money, start_garage

# The default d20 design costs 700 credits.
WINCH = {"custom_items": [{"name": "Winch", "cost": 250}]}
ADVENTURE = {"event": "adventure", "xp": 10}
PURCHASE = {"event": "purchase", "equipment": {"item": "comlink"}}


def read(table, review):
    return text_of(table.gm.get(review))


def in_garage(table, player):
    garage, droid = start_garage(table, player), table.build(player)
    payments.add_droid(garage, Droid.objects.get(id=droid))
    return garage, droid


def test_a_review_holds_a_build_against_the_purse(table, player):
    garage, droid = in_garage(table, player)
    pay(table, "500")
    review = table.submit(player, droid)
    assert "Not covered 700 cr is still to pay" in read(table, review)
    assert "It is 200 cr short" in read(table, review)
    pay(table, "500")
    assert "That would leave 300 cr" in read(table, review)
    payments.settle(garage, newest(droid), "paid")
    assert "Nothing is left to pay, and the purse of Pilot holds 300 cr" in read(table, review)


def test_a_review_prices_the_change_and_tells_of_a_gift(table, player):
    garage, droid = in_garage(table, player)
    payments.settle(garage, newest(droid), "paid")
    table.decide(table.submit(player, droid))
    tab = Tab(player, f"/d/{droid}/edit/")
    tab.hold(tab.state | {"design": tab.state["design"] | WINCH}).save()
    tab.pay("Save as a gift")
    page = read(table, table.submit(player, droid))
    assert "The change since approval costs 250 cr" in page
    assert "recorded 250 cr as a gift" in page
    assert "Overspent" in page


def test_a_review_shows_no_purse_that_has_left_the_campaign(table, player):
    garage, droid = in_garage(table, player)
    player.post(f"{table.url}money/garages/{garage.id}/take-out/")
    assert "purse" not in read(table, table.submit(player, droid))


def test_listed_purchases_need_a_review_only_from_when_the_gm_says_so(table, player):
    droid, waiting = table.build(player), Submission.objects.filter(status="pending")
    table.decide(table.submit(player, droid))
    edit(player, droid, {"service_log": [PURCHASE]})
    set_money(table, review_purchases="True")
    edit(player, droid, {"service_log": [PURCHASE, ADVENTURE]})
    assert newest(droid).approval
    assert not waiting.exists()
    edit(player, droid, {"service_log": [PURCHASE, ADVENTURE, PURCHASE]})
    review = waiting.get().get_absolute_url()
    assert not hasattr(newest(droid), "approval")
    assert "Bought in play: Comlink" in read(table, review)
    table.decide(review)
    assert newest(droid).approval


def crafter_flags(table, player, **crafter):
    """Submits a droid by this crafter. Gives the review, and the severity of each flag about the crafter."""
    review = table.submit(player, table.build(player, "ffg", crafter=crafter))
    flags = table.gm.get(review).context["flags"]
    return review, [flag.problem.severity for flag in flags if "crafter" in flag.problem.key]


def test_a_crafter_is_approved_with_their_first_droid_and_a_change_is_flagged(table, player, fellow):
    first, flags = crafter_flags(table, player, mechanics=4)
    assert flags == ["note"]
    table.decide(first)
    assert crafter_flags(table, player, mechanics=4)[1] == []
    assert crafter_flags(table, fellow, mechanics=4)[1] == ["note"]
    changed, flags = crafter_flags(table, player, mechanics=5)
    assert flags == ["warning"]
    assert "Mechanics 5, Computers 2. Approved: Intellect 3, Mechanics 4" in read(table, changed)
    assert crafter_flags(table, player)[1] == ["warning"]
    table.decide(first, "revoked")
    assert crafter_flags(table, player, mechanics=4)[1] == ["note"]


def test_a_gm_approves_only_the_garages_crafter_that_they_read(table, player):
    garage, money = start_garage(table, player, "ffg"), f"{table.url}money/"
    approve = f"{money}garages/{garage.id}/crafter/"
    table.gm.post(approve, {"figures": "Intellect 3, Mechanics 2, Computers 2"})
    assert "Crafter approved" in read(table, money)
    Garage.objects.update(crafter={"mechanics": 4})
    table.gm.post(approve, {"figures": "Intellect 3, Mechanics 3, Computers 2"})
    assert "Crafter changed" in read(table, money)
    table.gm.post(approve, {"figures": "Intellect 3, Mechanics 4, Computers 2"})
    assert crafter_flags(table, player, mechanics=4)[1] == []
    assert crafter_flags(table, player, mechanics=3)[1] == ["warning"]


def test_a_review_gives_a_fittings_check_and_time_in_words(table, player):
    droid = table.build(player, "ffg", profile={})
    table.decide(table.submit(player, droid))
    edit(player, droid, {"cybernetics": [{"item": next(iter(FFG.book.cybernetics)), "by": "crafter"}]})
    assert re.search(r"· Hard \(3\) Mechanics · 6 hours [\d,]+ cr", read(table, table.submit(player, droid)))
