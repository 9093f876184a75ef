"""Real PDFs from Chromium."""

import io
import logging
import unicodedata
from collections import Counter, defaultdict
from itertools import combinations

import httpx
import pdfplumber
import pytest

from rules.registry import SYSTEMS
from tests.support.droids import fullest

PAPERS = ["A4", "Letter"]
# It warns about every font that Chromium embeds.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


def stored(server, document):
    return httpx.post(f"{server.url}/api/v1/droids", json=document.as_json()).json()["id"]


def letters(text):
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def printed(page, paper):
    """Each page's characters, having checked that none is lost, off the paper, in colour or on top of another."""
    page.emulate_media(media="print", color_scheme="dark")
    with pdfplumber.open(io.BytesIO(page.pdf(format=paper))) as pdf:
        sheets = [
            ([char for char in each.chars if char["text"].strip()], each.width, each.height) for each in pdf.pages
        ]
    for chars, width, height in sheets:
        margin = 25
        assert all(char["x0"] > margin and char["x1"] < width - margin for char in chars)
        assert all(char["top"] > margin and char["bottom"] < height - margin for char in chars)
        assert {tuple(set(char["non_stroking_color"])) for char in chars} == {(0,)}
        assert overlaps(chars) == []
    texts = ["".join(char["text"] for char in chars) for chars, _, _ in sheets]
    # Printing has shut the folds again, and what they hold must be on the paper too.
    page.locator(".tucked").evaluate_all("(folds) => folds.forEach((fold) => { fold.open = true; })")
    assert letters(page.locator("main").inner_text()) - letters("".join(texts)) == Counter()
    return texts


def overlaps(chars):
    def shared(one, other, start, end):
        both = min(one[end], other[end]) - max(one[start], other[start])
        return both > 0.4 * min(each[end] - each[start] for each in (one, other)) > 0

    near = defaultdict(list)
    # Kerning tucks punctuation under its neighbours.
    for char in (char for char in chars if char["text"].isalnum()):
        for cell in {(char[x] // 20, char[y] // 20) for x in ("x0", "x1") for y in ("top", "bottom")}:
            near[cell].append(char)
    return [
        (one["text"], other["text"], round(one["x0"]), round(one["top"]))
        for cell in near.values()
        for one, other in combinations(cell, 2)
        if shared(one, other, "x0", "x1") and shared(one, other, "top", "bottom")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_emptiest_droid_and_every_example_fit_one_page(page, server, system):
    for document in [system.blank(), *(example.document for example in system.examples.values())]:
        droid = stored(server, document)
        page.goto(f"/d/{droid}/")
        for paper in PAPERS:
            (text,) = printed(page, paper)
            assert droid in text
            assert "Copylink" not in text
        assert page.get_by_role("img", name="Schematic").is_visible()
        assert page.get_by_role("img", name="QR code").evaluate("(image) => image.naturalWidth") > 0


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("slug", SYSTEMS)
def test_the_fullest_droid_loses_no_text(page, server, slug, paper):
    document = fullest(slug)
    result = SYSTEMS[slug].evaluate(document)
    droid = stored(server, document)
    page.goto(f"/d/{droid}/")
    printed(page, paper)
    shown = "".join(page.locator("main").inner_text().split())
    figures = [figure for block in result.stat_block for figure in block.figures]
    parts = [
        *(figure.label for figure in figures),
        *(text for figure in figures for text in [cell.text for cell in figure.cells] or [figure.value]),
        *(part for line in result.ledger for part in (line.label, line.formula)),
        *(problem.message for problem in result.problems),
        document.name,
        document.notes,
    ]
    assert [part for part in parts if "".join(part.split()) not in shown] == []
    page.goto(f"/cards/?d={droid}")
    printed(page, paper)


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_usual_cards_print_six_to_a_page_full_ones_four_and_none_is_cut(page, server, system):
    examples = [example.document for example in system.examples.values()]
    droids = [stored(server, document) for document in (examples[0], examples[-1], system.blank())]
    page.goto("/cards/?" + "&".join(f"d={droid}&n.{droid}=5" for droid in droids))
    page.evaluate("document.querySelectorAll('.track:last-child > i').forEach((label) => label.append('¶'))")
    for paper in PAPERS:
        texts = printed(page, paper)
        assert len(texts) <= 4
        # A card starts with its number and ends with its last track.
        assert [text.count("#") for text in texts] == [text.count("¶") for text in texts]
        assert sum(text.count("#") for text in texts) == 15
    page.goto(f"/cards/?d={droids[0]}&n.{droids[0]}=6")
    assert len(printed(page, "Letter")) == 1


@pytest.mark.exhaustive
@pytest.mark.parametrize("slug", SYSTEMS)
def test_no_heading_is_left_at_the_foot_of_a_page_or_column(page, server, slug):
    page.goto(f"/d/{stored(server, fullest(slug))}/")
    page.emulate_media(media="print")
    page.locator(".parts .ruled").evaluate_all("(all) => all.forEach((heading) => heading.prepend('¶'))")
    for paper in PAPERS:
        with pdfplumber.open(io.BytesIO(page.pdf(format=paper))) as pdf:
            headings = [(char, each.chars) for each in pdf.pages for char in each.chars if char["text"] == "¶"]
        assert headings
        for start, chars in headings:
            below = (char for char in chars if 0 < char["top"] - start["bottom"] < 30)
            assert any(-2 < char["x0"] - start["x0"] < 100 for char in below), (paper, start["page_number"])
