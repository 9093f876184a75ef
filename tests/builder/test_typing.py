import pytest

from rules.typed_numbers import NotANumberError, read_bare_integer, read_number
from tests.support.forms import Tab

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "text", ["1200", "1,200", "1 200", "1\u202f200", "1'200", " +1200 ", "1200.00", "１２００", "1,200 cr", "$1200"]
)
def test_a_whole_number_as_people_type_it(text):
    assert read_number(text, whole=True) == 1200


@pytest.mark.parametrize(
    ("text", "number"), [("−2", -2), (".5", 0.5), ("2.50 kg", 2.5), ("1,200.25", 1200.25), ("3.", 3)]
)
def test_signs_and_fractions(text, number):
    assert read_number(text, whole=False) == number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0,5", 0.5),
        (",5", 0.5),
        ("12,25 kg", 12.25),
        ("0,500", 0.5),
        ("1.250,5", 1250.5),
        ("1 250,5", 1250.5),
        ("3,", 3),
    ],
)
def test_a_decimal_comma_that_can_mean_one_thing(text, number):
    assert read_number(text, whole=False) == number


@pytest.mark.parametrize(
    ("text", "readings"), [("1,250", (1250, 1.25)), ("12,125", (12125, 12.125)), ("1,000", (1000, 1))]
)
def test_a_weight_that_could_mean_two_things_is_refused_with_a_way_to_write_each(text, readings):
    with pytest.raises(NotANumberError, match="could mean two things") as refusal:
        read_number(text, whole=False)
    ways = str(refusal.value).partition("write ")[2].split(" or ")
    assert tuple(read_number(way, whole=False) for way in ways) == readings


@pytest.mark.parametrize(
    "text", ["", "-", "2,5", "0,500", "12,00", "1.200", "2.5", "1e3", "nan", "1_000", "9" * 31, "1 2"]
)
def test_what_is_unclear_is_never_guessed(text):
    with pytest.raises(NotANumberError):
        read_number(text, whole=True)


@pytest.mark.parametrize("text", ["", "-1", "1001", "two", "2,5", "1\0"])
def test_a_bad_value_is_named_and_kept_while_the_rest_is_priced(client, text):
    tab = Tab(client, "/build/d20/").type({"design.hands": text, "design.size": "large"})
    assert "Hands must be a whole number from 0 to 1,000" in tab.page.text
    assert (tab.page.fields["design.hands"], tab.cost) == ([text], 1000)
    assert tab.save() is None
    assert tab.page.fields["design.hands"] == [text]


def test_a_live_update_makes_no_query(client, django_assert_num_queries):
    tab = Tab(client, "/build/d20/")
    with django_assert_num_queries(0):
        tab.type({"design.size": "large", "budget": "900"}).press("Comlink")
    assert tab.cost == 1250


def test_a_value_refused_by_a_limit_on_several_fields_does_not_block_the_next(client):
    tab = Tab(client, "/build/ffg/").type({"design.crafter.intellect": "40"}).type({"name": "Sweeper"})
    assert (tab.state["name"], tab.state["design"]["crafter"]["intellect"]) == ("Sweeper", 3)
    assert tab.page.fields["design.crafter.intellect"] == ["40"]


@pytest.mark.parametrize(
    ("text", "number"),
    [("17", 17), (" + 5 ", 5), ("−3", -3), ("007", 7), ("1,200", 1200), ("1 200", 1200), ("1, 200", 1200), ("١٢", 12)]
    + [(text, None) for text in ("", "-", "1 2", "1,2", "1.200", "5.0", "12 m", "$5", "5²", "2d6", "9" * 5000)],
    ids=lambda value: str(value)[:10],
)
def test_a_number_in_play_takes_no_unit_and_no_guess(text, number):
    assert read_bare_integer(text) == number
