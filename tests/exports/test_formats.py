import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from droidforge.exports.escaping import BREAK
from droidforge.exports.formats import find_format, formats_of
from droidforge.sheets.display.stat_block import leading_blocks
from rules.registry import SYSTEMS, evaluate, parse
from rules.schema.validation import read_json
from tests.support.droids import fullest
from tests.support.forms import Markup
from tests.support.strategies import documents

MARKUP = [
    "*a* _b_ `c` ~~d~~ [e](f) ![g](h) <img src=x> &amp; a|b \\",
    "# heading",
    "- list",
    "1. list",
    "===",
    "    code",
    "a\n\n---\n> b\n```",
]
markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
every_game = pytest.mark.parametrize("slug", SYSTEMS)


def written(document, name):
    system = SYSTEMS[document.system]
    return find_format(system, name).write(document, evaluate(document), system.book)


def rows(document):
    return list(csv.DictReader(io.StringIO(written(document, "csv").encode().decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "text",
            [
                "Mule\n",
                "Defense 9; Speed 10 m; Vitality 0; Wounds 10\n",
                "  Professional 1: 200 cr — (1 × 1 + 1) × 100\n",
            ],
        ),
        ("markdown", ["# Mule\n", "**Initiative** +0; **Defense** 9", "- **Total**: 1,000 cr\n"]),
        ("bbcode", ["[b]Defense[/b] 9", "[*][b]Total[/b]: 1,000 cr\n[/list]"]),
        ("csv", ["Levels,Professional 1,(1 × 1 + 1) × 100,200,cr,cost,rules\r\n"]),
    ],
)
def test_a_worked_droid(name, expected):
    text = written(parse({"system": "d20", "name": "Mule", "design": {"size": "large"}}), name)
    assert [part for part in expected if part not in text] == []


@every_game
def test_a_post_holds_the_whole_stat_block_bill_and_problems(slug):
    document = fullest(slug)
    result, text = evaluate(document), written(document, "text")
    parts = [
        *(part for block in result.stat_block for figure in block.figures for part in (figure.label, figure.value)),
        *(part for line in result.ledger for part in (line.label, line.formula)),
        *(problem.message for problem in result.problems),
        document.notes,
    ]
    assert [part for part in parts if part.strip() not in text] == []


@every_game
@settings(max_examples=15)
@given(data=st.data())
def test_any_design_exports_in_every_format_and_imports_again(slug, data):
    document = data.draw(documents(SYSTEMS[slug]))
    assert all(written(document, each.slug).encode() for each in formats_of(SYSTEMS[slug]))
    assert len(written(document, "discord")) <= 2000
    assert evaluate(parse(read_json(written(document, "json").encode()))) == evaluate(document)
    assert sum(int(row["amount"]) for row in rows(document) if row["adds_to"] == "cost") == evaluate(document).cost


@every_game
@pytest.mark.parametrize("typed", MARKUP)
def test_markdown_renders_what_was_typed_as_text(slug, typed):
    def tags(html):
        return [tag for tag in re.findall(r"<(\w+)", html) if tag not in ("p", "br")]

    html, harmless = (markdown.render(written(fullest(slug, text), "markdown")) for text in (typed, "plain"))
    assert tags(html) == tags(harmless)
    assert " ".join(typed.split()) in Markup(html).text


@every_game
def test_bbcode_holds_no_tag_that_was_typed(slug):
    text = written(fullest(slug, "[/b][url=x]y[/url] [IMG]z <script>"), "bbcode")
    assert set(re.findall(r"\[/?([\w*]+)", text)) == {"b", "u", "list", "*"}
    assert text.count("[b]") == text.count("[/b]")
    assert "<script" not in text
    assert "[/b][url=x]y[/url]" in text.replace(BREAK, "")


@every_game
@pytest.mark.parametrize("name", ["text", "markdown", "bbcode", "discord"])
def test_a_post_mentions_nobody_holds_no_control_code_and_keeps_any_script(slug, name):
    text = written(fullest(slug, "@everyone <@1> <#2> \x1b[2J \u202e می‌رود 👩‍🔧"), name)
    assert not re.search("@[\\w&]|<#|\x1b|\u202e", text)
    assert "می‌رود 👩‍🔧" in text


@every_game
@pytest.mark.parametrize("typed", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1", "a;=1+1;", "a\r=1"])
def test_a_spreadsheet_finds_no_formula_with_either_separator(slug, typed):
    text = written(fullest(slug, typed), "csv")
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert [cell for cell in cells if re.match(r"[=+\-@\t\r]", cell) and not re.fullmatch(r"-\d+", cell)] == []


@every_game
@pytest.mark.parametrize("typed", [None, "🤖" * 100, "*" * 100])
def test_the_largest_droid_fits_one_discord_message(slug, typed):
    text = written(fullest(slug, typed), "discord")
    assert len(text.encode("utf-16-le")) <= 2 * 2000
    assert text.endswith("*Shortened to fit. The sheet has the rest.*\n")


@every_game
def test_an_example_on_discord_names_all_that_its_stat_block_does(slug):
    for example in SYSTEMS[slug].examples.values():
        text = written(example.document, "discord").replace("\\", "")
        labels = [figure.label for block in leading_blocks(example.result) for figure in block.figures]
        assert [label for label in labels if label not in text] == []


def test_a_worked_droid_on_discord():
    text = written(parse({"system": "d20", "name": "Mule", "design": {"size": "large"}}), "discord")
    assert text.startswith("## Mule\n")
    assert "1,000 cr.\n" in text
    assert "Defense 9; Speed 10 m; Vitality 0; Wounds 10\n" in text
