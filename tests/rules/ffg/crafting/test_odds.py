"""The odds against icepool, with dice written out from the rules and not from the tables."""

from fractions import Fraction

import icepool
import pytest

from rules.ffg.crafting import odds
from rules.ffg.crafting.attempts import checks_of
from rules.ffg.crafting.pools import Pool
from rules.ffg.engine import forecast
from rules.schema.validation import MalformedError
from tests.support.ffg import FFG, block, document, plan, result, rolled, totals

FACES = {
    "boost": "- - S SA AA A",
    "ability": "- S S SS A A SA AA",
    "proficiency": "- S S SS SS A SA SA SA AA AA R",
    "setback": "- - F F T T",
    "difficulty": "- F FF T T T TT FT",
    "challenge": "- F F FF FF T T FT FT TT TT D",
}
POOLS = [
    Pool(),
    Pool(ability=1),
    Pool(difficulty=2),
    Pool(2, 1, 0, 0, 2),
    Pool(3, 0, 2, 2, 1, 1),
    Pool(4, 1, 2, 1, 3, 1),
]
# The advantage needed with 0, 1, 2... Triumphs, the last standing for any more; None where none would do.
WISHES = {
    (): (0,),
    ("reinforced-chassis",): (1, 0),
    ("armor-plating", "narrow-profile"): (5, 2, 0),
    ("doppelganger", "narrow-profile"): (None, None, 2, 0),
}


def oracle(pool):
    """Net successes, net advantage, Triumphs, Despairs."""

    def vector(face):
        n = face.count
        return icepool.Vector([n("S") + n("R") - n("F") - n("D"), n("A") - n("T"), n("R"), n("D")])

    total = icepool.Die([icepool.Vector([0, 0, 0, 0])])
    for die, count in pool.dice.items():
        total += count @ icepool.Die([vector(face) for face in FACES[die].split()])
    return total


def chance(die, test):
    return Fraction(sum(ways for outcome, ways in die.items() if test(*outcome)), die.denominator())


@pytest.mark.parametrize("pool", POOLS, ids=lambda pool: pool.words)
def test_the_odds_are_exact(pool):
    die, book = oracle(pool), FFG.book
    passes = odds.count_passes(pool, book)
    assert odds.chance_to_pass(pool, book) == passes.chance_to_afford([]) == chance(die, lambda s, a, r, d: s > 0)
    assert odds.chance_to_show("triumph", pool, book) == chance(die, lambda s, a, r, d: r > 0)
    assert odds.chance_to_show("despair", pool, book) == chance(die, lambda s, a, r, d: d > 0)
    assert odds.mean_advantage(pool, book) == die.marginals[1].mean()
    for least, found in enumerate(passes.chances_by_advantage()):
        assert found == chance(die, lambda s, a, r, d, least=least: s > 0 and max(a, 0) >= least)
    for wishes, needs in WISHES.items():

        def affords(s, a, r, d, needs=needs):
            needed = needs[min(r, len(needs) - 1)]
            return s > 0 and needed is not None and max(a, 0) >= needed

        assert passes.chance_to_afford([book.options[slug] for slug in wishes]) == chance(die, affords)


def test_a_pool_at_the_limit():
    pool, book = Pool(14, 2, 6, 3, 1, 4), FFG.book
    successes = sum(n @ oracle(Pool(**{die: 1})).marginals[0] for die, n in pool.dice.items())
    assert odds.count_passes(pool, book).chance_to_afford([]) == successes.probability(">", 0)


def test_averages_count_retries_and_hours_saved():
    # One Ability die, unopposed: half its faces fail, three show one success, and one shows two.
    design = document(crafter={"intellect": 1, "mechanics": 0, "schematics": {"monotask": 2}}, construction=[rolled()])
    an_attempt = Fraction(7 * 24 + 22, 8)
    assert forecast.averages(checks_of(design, FFG.book), design) == (600 + 2 * 600, 24 + 2 * an_attempt)
    shown = block(FFG.evaluate(design), "To make it")
    assert (shown["Average cost"].value, shown["Average time"].value) == ("1,800 cr", "72 h")


def test_a_pool_that_cannot_pass_has_no_average():
    made = result(crafter={"intellect": 0, "mechanics": 0})
    assert made.totals["construction_odds"] == 0
    assert block(made, "To make it")["On average"].value == "Never"


def test_what_one_more_rank_or_boost_would_roll():
    check = checks_of(document(), FFG.book)[0]
    assert list(forecast.improvements(check).values()) == [Pool(3, 0, 0, 0, 2), Pool(2, 1, 1, 0, 2)]


def test_the_odds_ignore_the_gms_spends_and_talents_used_after_the_roll():
    crafter = {"talents": {"creative-design": 3, "eye-for-detail": 2}}
    plain = totals(construction=[plan("armor-plating")])["construction_plan_odds"]
    assert (
        totals(crafter=crafter, construction=[plan("armor-plating", "wear-and-tear")])["construction_plan_odds"]
        == plain
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("0.7004", "70.0%"),
        ("0.0062", "0.62%"),
        ("1e-6", "under 0.01%"),
        ("0.9999", "over 99.9%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(value, text):
    assert forecast.percent(Fraction(value)) == text


@pytest.mark.parametrize(
    ("design", "field"),
    [
        ({"crafter": {"intellect": 29}}, "design.construction"),
        ({"construction": [plan(boost=26)]}, "design.construction.0"),
        ({"construction": [rolled(*["practice-makes-perfect"] * 26)]}, "design.construction"),
        ({"directive": "elimination", "crafter": {"computers": 26}}, "design.programming"),
    ],
)
def test_thirty_one_dice_are_refused(design, field):
    with pytest.raises(MalformedError) as refusal:
        document(**design)
    assert "31 dice" in refusal.value.faults[field]
    assert "limit for one check is 30" in refusal.value.faults[field]


def test_thirty_dice_are_not():
    assert result(crafter={"intellect": 28}).legal
