"""The formats that every game has, and finding one by name."""

import csv
import io
import json
from typing import NamedTuple

from droidforge.exports import discord, posts
from droidforge.exports.escaping import for_spreadsheet
from droidforge.sheets.display.ledger import lines_by_account
from rules.document import Document
from rules.export import Export
from rules.registry import SYSTEMS
from rules.result import Result
from rules.rulebook import Rulebook
from rules.system import AnySystem
from rules.wording import listed


class UnknownFormatError(LookupError):
    pass


def _write_json(document: Document, result: Result, book: Rulebook) -> str:
    return json.dumps(document.as_json(), indent=2, ensure_ascii=False) + "\n"


def _write_csv(document: Document, result: Result, book: Rulebook) -> str:
    """Return the ledger as CSV. It has no row of totals, so that a sum over the lines is right."""
    file = io.StringIO()
    rows = csv.writer(file)
    rows.writerow(["section", "label", "formula", "amount", "unit", "adds_to", "origin"])
    for account, lines in lines_by_account(result):
        for line in lines:
            texts = map(for_spreadsheet, [line.section, line.label, line.formula])
            rows.writerow([*texts, line.amount, account.unit, line.adds_to, line.origin])
    # Without the mark, Excel reads UTF-8 as the local code page.
    return "\ufeff" + file.getvalue()


SHARED = (
    Export("text", "Plain text", "Stat block and bill, for anywhere.", posts.TEXT.write, "txt", "text/plain", True),
    Export("discord", "Discord", "The stat block, in one message.", discord.write, "discord.md", "text/markdown", True),
    Export("markdown", "Markdown", "In full, for Reddit and wikis.", posts.MARKDOWN.write, "md", "text/markdown", True),
    Export("bbcode", "BBCode", "For play-by-post forums.", posts.BBCODE.write, "bbcode.txt", "text/plain", True),
    Export("csv", "CSV", "The bill, for a spreadsheet.", _write_csv, "csv", "text/csv"),
    Export("json", "JSON", "The whole design, to keep or to import again.", _write_json, pasted=True),
)


def formats_of(system: AnySystem) -> tuple[Export, ...]:
    return (*SHARED, *system.exports)


class OfferedFormat(NamedTuple):
    format: Export
    cautions: list[str]
    # For the Copy button.
    text: str


def offers(document: Document, result: Result, *, with_texts: bool = False) -> list[OfferedFormat]:
    """Return the formats that a sheet offers, each with its cautions and, if asked, its text to copy."""
    system = SYSTEMS[document.system]
    return [
        OfferedFormat(
            each,
            each.cautions(document, result, system.book) if each.cautions else [],
            each.write(document, result, system.book) if with_texts and each.pasted else "",
        )
        for each in formats_of(system)
    ]


def every_format() -> list[str]:
    """Return the slug of each format that any game has."""
    return list(dict.fromkeys(each.slug for system in SYSTEMS.values() for each in formats_of(system)))


def find_format(system: AnySystem, slug: str) -> Export:
    formats = {each.slug: each for each in formats_of(system)}
    if slug.lower() not in formats:
        raise UnknownFormatError(f"The format must be one of {listed(formats, 'or')} for this game.")
    return formats[slug.lower()]
