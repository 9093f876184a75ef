import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from droidforge.account_data.merging import merge
from droidforge.accounts.models import Owner
from droidforge.sheets.models import Droid, Tag
from droidforge.sheets.saving import create_droid
from droidforge.sheets.sharing import grant_access
from rules.registry import SYSTEMS, parse
from tests.support.droids import save, stored
from tests.support.forms import text_of


def listed(client, **query):
    return [entry.title for entry, _ in client.get("/droids/", query).context["droids"]]


def tags(client):
    return [entry.tags for entry, _ in client.get("/droids/").context["droids"]]


def owner_of(droid):
    return Droid.objects.get(id=droid).owner


def store(count, owner):
    for number in range(count):
        create_droid(parse({"system": "d20", "name": f"Unit {number}"}), owner, "token")


@pytest.fixture
def three(client):
    sizes = {"Guard 10": "large", "Écho Ёж": "medium", "guard 2": "small"}
    return [save(client, name=name, design={"size": size}) for name, size in sizes.items()]


@pytest.mark.parametrize(
    ("sort", "expected"),
    [
        ("", ["guard 2", "Écho Ёж", "Guard 10"]),
        ("unheard-of", ["guard 2", "Écho Ёж", "Guard 10"]),
        ("oldest", ["Guard 10", "Écho Ёж", "guard 2"]),
        ("name", ["Écho Ёж", "guard 2", "Guard 10"]),
        ("cheapest", ["guard 2", "Écho Ёж", "Guard 10"]),
        ("dearest", ["Guard 10", "Écho Ёж", "guard 2"]),
    ],
)
def test_sorting(client, three, sort, expected):
    assert listed(client, sort=sort) == expected


def test_search_takes_words_of_names_and_tags_in_any_case_and_order(client, stranger, three):
    client.post(f"/d/{three[0]}/tags/", {"tags": "Act 2"})
    assert listed(client, q="GUARD") == ["guard 2", "Guard 10"]
    assert listed(client, q=" ёЖ echo") == ["Écho Ёж"]
    assert listed(client, q="act guard") == listed(client, tag="act 2") == ["Guard 10"]
    assert listed(client, q="%") == listed(client, tag="act") == listed(stranger, q="guard") == []


def test_the_filter_by_game(client):
    for slug in SYSTEMS:
        save(client, slug, name=slug)
    assert [listed(client, game=slug) for slug in SYSTEMS] == [[slug] for slug in SYSTEMS]


def test_only_a_droid_that_breaks_the_rules_is_marked(client):
    save(client)
    assert "Breaks the rules" not in text_of(client.get("/droids/"))
    save(client, design={"speed": 40})
    assert text_of(client.get("/droids/")).count("Breaks the rules") == 1


def test_paging_keeps_the_search_and_the_number_of_queries(client):
    owner = owner_of(save(client, name="Other"))
    with CaptureQueriesContext(connection) as few:
        client.get("/droids/")
    usual = len(few)
    store(30, owner)
    with CaptureQueriesContext(connection) as many:
        first = client.get("/droids/", {"q": "unit", "sort": "name"})
    assert len(many) == usual
    assert 'href="/droids/?q=unit&amp;sort=name&amp;page=2"' in first.text
    assert listed(client, q="unit", sort="name", page=2) == [f"Unit {number}" for number in range(24, 30)]
    assert len(listed(client, page="x")) == 24


def test_its_queries_read_no_table_whole(client, three):
    """So its time cannot grow with the droids that others store."""
    with CaptureQueriesContext(connection) as made:
        client.get("/droids/", {"q": "guard", "sort": "name"})
    queries = [query["sql"] for query in made if "sheets_" in query["sql"]]
    assert len(queries) == 3
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # It would rightly scan tables as small as these, unless told to use any index that it can.
            cursor.execute("SET LOCAL enable_seqscan = off")
        for sql in queries:
            cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}")
            plan = str(cursor.fetchall())
            assert "SCAN" not in plan
            assert "Seq Scan" not in plan


def test_tags_are_read_as_people_type_them(client):
    client.post(f"/d/{save(client)}/tags/", {"tags": " NPC,, #act  2; npc ,ボス、"})
    assert tags(client) == [["act 2", "NPC", "ボス"]]


@pytest.mark.parametrize("typed", ["x" * 31, ",".join(map(str, range(21))), "a\0b"])
def test_tags_past_a_limit_are_refused_and_kept_on_the_page(client, typed):
    droid = save(client)
    client.post(f"/d/{droid}/tags/", {"tags": "old"})
    page = client.post(f"/d/{droid}/tags/", {"tags": typed})
    assert "Tags must" in text_of(page)
    assert f'value="{typed}"' in page.text
    assert tags(client) == [["old"]]


def test_tags_are_each_persons_own_and_survive_a_merge(client, stranger):
    droid, other = save(client), owner_of(save(stranger))
    grant_access(Droid.objects.get(id=droid), other)
    client.post(f"/d/{droid}/tags/", {"tags": "both, traitor"})
    stranger.post(f"/d/{droid}/tags/", {"tags": "both, friend"})
    assert tags(stranger) == [[], ["both", "friend"]]
    merge(other, owner_of(droid))
    assert tags(client) == [[], ["both", "friend", "traitor"]]


def test_a_duplicate_is_a_new_droid_made_once_by_a_double_click(client):
    droid = save(client, name="M" * 100, design={"size": "large"})
    client.post(f"/d/{droid}/tags/", {"tags": "npc"})
    for _ in range(2):
        assert client.post(f"/d/{droid}/duplicate/?sort=name", {"nonce": "same"}).url == "/droids/?sort=name"
    copy = Droid.objects.exclude(id=droid).get()
    assert stored(client, copy.id)["document"] == stored(client, droid)["document"] | {"name": "M" * 93 + " (copy)"}
    assert tags(client) == [["npc"], ["npc"]]


def test_deleting_closes_every_way_in_until_it_is_undone(client):
    droid = save(client, name="Mule")
    addresses = [f"/d/{droid}/{rest}" for rest in ("", "r/1/", "history/", "qr.svg", "r/1/texts/", "edit/")]
    addresses += [f"/api/v1/droids/{droid}", f"/api/v1/droids/{droid}/export/json", f"/compare/?d={droid}"]
    page = client.post(f"/d/{droid}/delete/", follow=True)
    assert f'action="/d/{droid}/undelete/' in page.text
    assert (listed(client), listed(client, deleted=1)) == ([], ["Mule"])
    assert {client.get(address).status_code for address in addresses} == {404}
    assert "Mule" not in client.get(f"/cards/?d={droid}").text
    client.post(f"/d/{droid}/undelete/")
    assert (listed(client), listed(client, deleted=1)) == (["Mule"], [])
    assert {client.get(address).status_code for address in addresses} == {200}


@pytest.mark.parametrize("button", ["tags", "duplicate", "delete", "undelete"])
def test_neither_a_stranger_nor_a_get_changes_anything(client, stranger, button):
    droid = save(client)
    address = f"/d/{droid}/{button}/"
    assert stranger.post(address, {"tags": "x"}).status_code == 403
    save(stranger)
    assert stranger.post(address, {"tags": "x"}).status_code == 403
    assert client.get(address).status_code == 405
    assert (Droid.objects.filter(deleted=None).count(), Tag.objects.count(), Owner.objects.count()) == (2, 0, 2)


@pytest.mark.parametrize("words", ['o\'brien "ace"', "O’Brien “Ace”"])
def test_search_takes_curly_and_straight_quotes_alike(client, words):
    names = ['O\'Brien "Ace"', "O’Brien “Ace”"]
    for name in (*names, "OBrien Ace"):
        save(client, name=name)
    assert sorted(listed(client, q=words)) == names
