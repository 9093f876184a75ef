from tests.support.forms import Tab, text_of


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


def test_a_picked_weapon_shows_its_price_and_takes_the_next_free_mount(client):
    tab = Tab(client, "/build/android/")
    assert "Weight 80, range 8, accuracy +2, damage +1, shots 6. +6,000" in tab.page.text
    tab.press("4.2mm machine gun").press("Lightweight smoke layer").press("Combat laser").press("40mm RAG tube")
    assert tab.cost == 57500
    assert [(item["location"], item["facing"]) for item in tab.state["design"]["items"]] == [
        ("right-arm", "front"),
        ("torso", "rear"),
        ("left-arm", "front"),
        ("shoulder", "front"),
    ]


def test_a_listed_weapon_asks_only_for_the_figures_that_could_not_be_read(client):
    tab = Tab(client, "/build/android/").press("20mm grenade launcher")
    asked = {name.rpartition(".")[2] for name in tab.page.fields if name.startswith("design.items.")}
    assert asked == {"location", "facing", "range", "damage", "damage_type"}


def test_homebrew_that_provides_a_link_ticks_it(client):
    radio = {"slug": "x-1", "name": "Radio", "cost": 500, "provides": "communicator"}
    tab = Tab(client, "/build/android/").load(
        {"system": "android", "house_rules": {"homebrew": {"equipment": [radio]}}}
    )
    assert tab.press("Radio").state["design"]["communicator"]


def test_a_size_with_no_figures_starts_from_nothing(client):
    tab = Tab(client, "/build/android/").press("Type a Medium body")
    assert tab.cost == 0
    assert "The Medium body has no figures yet" in tab.page.text
    assert "About 180 cm tall" in tab.page.text


def test_typed_speed_is_questioned_when_the_weight_changes(client):
    tab = Tab(client, "/build/android/").press("Combat laser")
    assert "Read them from the chart again" not in tab.page.text
    tab.type({"design.speed": "10"}).press("Chain gun")
    assert "typed for a total weight of 300, and it now weighs 600" in tab.page.text
    assert "Read them from the chart again" not in tab.type({"design.speed": "6"}).page.text


def test_a_chart_is_typed_once_and_then_replaces_the_two_fields(client):
    tab = Tab(client, "/build/android/").press("Add to Performance chart")
    row = "house_rules.homebrew.performance.0"
    tab.type({f"{row}.name": "Light", f"{row}.up_to": "250", f"{row}.speed": "12"})
    assert "Light, up to 250, for a total weight of 200 12 cm" in tab.page.text
    assert "design.speed" not in tab.page.fields


def test_a_critical_is_typed_in_the_form(client, db):
    tab = Tab(client, "/build/android/").press("Add to Engine and brain criticals")
    tab.type({"house_rules.homebrew.criticals.0.name": "Stall", "house_rules.homebrew.criticals.0.second_to": "3"})
    assert "Engine: Stall." in client.get(f"/api/v1/droids/{tab.save()}/export/text").text


def test_the_shared_weapon_rows_show_only_where_a_design_has_some(client):
    tab = Tab(client, "/build/android/")
    assert "Other weapons" not in tab.page.text
    tab.load({"system": "android", "design": {"weapons": [{"name": "Club"}]}})
    assert tab.page.fields["design.weapons.0.name"] == ["Club"]


def test_the_sheet_the_card_and_the_text_hold_what_a_fight_needs(client, db):
    droid = Tab(client, "/build/android/?example=security").save()
    sheet = client.get(f"/d/{droid}/").text
    assert all(part in sheet for part in ("sheep_01.html", "#rule-arcs", "#rule-criticals"))
    card = text_of(client.get(f"/cards/?d={droid}"))
    assert all(part in card for part in ("4.2mm machine gun", "Shots", "Communicator", "Second pedestrian phase"))
    text = client.get(f"/api/v1/droids/{droid}/export/text").text
    assert "range 8, accuracy +2, damage +1, shots 6" in text
    assert "3, 5–6: Legs: Legs destroyed." in text
