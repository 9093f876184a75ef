"""Reads our own text exports of drones that have no character, and so no stat block of the books' kind."""

import re
from decimal import Decimal
from itertools import pairwise

from rules.document import CustomItem
from rules.drone.design import Design, Document, HouseRules, Locomotion, PartRow, Weapon
from rules.drone.formats.blocks import SIZE, notes_of
from rules.drone.formats.phrases import as_quantity
from rules.drone.formats.printed import MOST_ITEMS
from rules.drone.formats.vocabulary import Vocabulary
from rules.drone.rulebook import Book
from rules.fields import MAX_AMOUNT, MAX_NAME, MAX_NOTES
from rules.reading.reader import ReadDroid, check_count
from rules.reading.words import as_name

_SUMMARY = re.compile(
    rf"^(?P<name>.{{1,{2 * MAX_NAME}}})\n\n?{SIZE} [a-z, ]{{1,60}} drone\nCost (?P<price>\d(?:,?\d){{0,8}})$",
    re.IGNORECASE | re.MULTILINE,
)
_SPEED = re.compile(r"\b([A-Z][a-z]{3,9}): (\d{1,3}) squares? \(")
_ROW = r"^(?P<name>.{1,120}?)(?: × (?P<count>\d{1,3}|1,000))?"
_PART = re.compile(rf"{_ROW}: (?P<kg>\d[\d,]{{0,12}}(?:\.\d{{1,6}})?) kg\.", re.MULTILINE)
_WEAPON = re.compile(rf"{_ROW}(?:: (?P<details>.*))?$", re.MULTILINE)


def is_bare_drone(text: str) -> bool:
    return bool(_SUMMARY.search(text))


def read_bare_drones(text: str, words: Vocabulary, book: Book) -> list[ReadDroid]:
    summaries = list(_SUMMARY.finditer(text))
    check_count(len(summaries))
    spans = pairwise([*(each.start() for each in summaries), len(text)])
    return [_drone(each, text[each.end() : end], words, book) for each, (_, end) in zip(summaries, spans, strict=False)]


def _drone(summary: re.Match[str], text: str, words: Vocabulary, book: Book) -> ReadDroid:
    body, size = text.partition("\nNotes\n")[0], book.sizes[summary["size"].casefold()]
    options = [*book.add_ons.values(), *book.restrictions.values()]
    speeds = {kind.lower(): int(squares) for kind, squares in _SPEED.findall(body) if kind.lower() in book.locomotion}
    usual = {kind: book.locomotion[kind].table_speed(size) for kind in speeds}
    locomotion = [
        Locomotion(
            type=kind,
            speed=None if speed == usual[kind] else speed,
            **{option.flag: f"\n{option.name} ({kind})" in body for option in options},
        )
        for kind, speed in speeds.items()
    ]
    parts, custom_items = [], []
    part_lines, weapon_lines = list(_PART.finditer(body)), list(_WEAPON.finditer(_weapons_section(body)))
    for line in part_lines[:MOST_ITEMS]:
        name, count = line["name"], _count(line)
        if slug := words.parts.exact(name.removeprefix("Telescopic ")):
            parts.append(PartRow(item=slug, quantity=count, telescopic=name.startswith("Telescopic ")))
        else:
            kg = min(Decimal(line["kg"].replace(",", "")) / count, Decimal(MAX_AMOUNT))
            custom_items.append(CustomItem(name=as_name(name), cost=0, kg=kg, quantity=count))
    design = Design(
        size=size.slug,
        locomotion=tuple(locomotion),
        parts=tuple(parts),
        custom_items=tuple(custom_items),
        weapons=tuple(_weapon(line, words) for line in weapon_lines[:MOST_ITEMS]),
        **{drive.flag: f"\n{drive.name}" in body for drive in book.drives.values()},
    )
    house = HouseRules(allow_overspeed=any(speeds[kind] > usual[kind] for kind in speeds))
    document = Document(system="drone", house_rules=house, design=design).as_json()
    stock = {"model": summary["name"], "price": int(summary["price"].replace(",", "")), "design": document["design"]}
    unread = [line[0] for line in (*part_lines[MOST_ITEMS:], *weapon_lines[MOST_ITEMS:])]
    return ReadDroid(document | {"name": summary["name"], "notes": notes_of(text), "stock": stock}, [], unread)


def _weapons_section(body: str) -> str:
    above = re.split(r"\nIn play\b", body, maxsplit=1)[0]
    return "".join(re.split(r"\nWeapons:?\n", above, maxsplit=1)[1:])


def _weapon(line: re.Match[str], words: Vocabulary) -> Weapon:
    if slug := words.weapons.exact(line["name"]):
        return Weapon(item=slug, quantity=_count(line))
    return Weapon(name=as_name(line["name"]), notes=(line["details"] or "")[:MAX_NOTES], quantity=_count(line))


def _count(line: re.Match[str]) -> int:
    return as_quantity(int((line["count"] or "1").replace(",", "")))
