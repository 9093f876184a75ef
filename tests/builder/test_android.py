from tests.support.forms import Tab


def test_a_homebrew_body_and_homebrew_gear_fill_their_figures_in(client):
    body = {"slug": "x-1", "name": "Scout", "cost": 9000, "weight": 60, "payload": 150, "damage": 6, "mounts": 2}
    homebrew = {"bodies": [body], "equipment": [{"slug": "x-1", "name": "Lamp", "cost": 40, "kg": 2.5}]}
    tab = Tab(client, "/build/android/").load({"system": "android", "house_rules": {"homebrew": homebrew}})
    tab.press("Use the Scout body").press("Lamp")
    assert tab.cost == 9040
    assert "62.5 of 150" in tab.page.text
    assert tab.press("Use the Very Large body").cost == 35040


def test_a_link_that_is_turned_on_asks_for_its_price_once(client):
    tab = Tab(client, "/build/android/").type({"design.remote_link": "on"})
    tab.press("Price the remote link").type({"design.items.0.cost": "$1,500"})
    assert tab.cost == 36500
    assert "Price the remote link" not in tab.page.text
