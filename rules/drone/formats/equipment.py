"""Sorts a printed droid's systems and possessions into parts, weapons and locomotion. The rest are custom items."""

import re
from collections import Counter
from dataclasses import dataclass, field

from rules.document import CustomItem
from rules.drone.design import PartRow
from rules.drone.formats.names import Run
from rules.drone.formats.phrases import Item, as_quantity, has_words, items_of
from rules.drone.formats.printed import MOST_ITEMS, Printed
from rules.drone.formats.vocabulary import Vocabulary
from rules.drone.rulebook import Book
from rules.reading.words import NUMBER_WORDS, as_name, count_of, key_of

_MANY = "|".join([r"\d{1,3}", *NUMBER_WORDS])
_COUNT = re.compile(rf"(?:^| )({_MANY}) ?x?(?: (?!kg)[a-z-]{{2,20}})?$", re.IGNORECASE | re.ASCII)
_LEADING_COUNT = re.compile(rf"({_MANY})\s?[x×]? (?!kg|kilo|met|m\b)", re.IGNORECASE | re.ASCII)
_TRAILING_COUNT = re.compile(r" [x×] ?(\d{1,3}|1,000)$")
_KG = re.compile(r"(\d{1,4})(?:\.\d{1,2})? ?(?:kg|kilo)", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,4}")
_ARMOR_BONUS = re.compile(r"\+ ?(\d{1,2}) (?:armor|reflex|ref)", re.IGNORECASE)
_MONEY = re.compile(r"[\d,]{1,12} ?(?:credits?|cr)|credits:? [\d,]{1,12}", re.IGNORECASE)
# Words beside a part's name that make it no other part.
_FILLER = re.compile(
    r"\b(?:internal|integrated|built-in|telescopi\w{1,2}|appendages?|and|with|an?|DC|SR|km|exclusive|limited|"
    rf"magnetic|{'|'.join(NUMBER_WORDS)})\b|\d|(?<![a-z])(?:kg|x)(?![a-z])",
    re.IGNORECASE,
)


@dataclass
class Equipment:
    # Each part's slug and whether it is telescopic, with how many there are.
    parts: Counter[tuple[str, bool]] = field(default_factory=Counter)
    weapons: Counter[str] = field(default_factory=Counter)
    # Each kind of locomotion, with the words about it.
    locomotion: dict[str, str] = field(default_factory=dict)
    # The slugs of add-ons and drives.
    options: list[str] = field(default_factory=list)
    others: Counter[str] = field(default_factory=Counter)

    def part_rows(self) -> tuple[PartRow, ...]:
        return tuple(
            PartRow(item=slug, telescopic=telescopic, quantity=as_quantity(count))
            for (slug, telescopic), count in self.parts.items()
        )

    def custom_items(self) -> tuple[CustomItem, ...]:
        return tuple(CustomItem(name=name, cost=0, quantity=as_quantity(count)) for name, count in self.others.items())

    def take(self, name: str) -> int:
        """Remove the custom items of this name, and return how many there were."""
        same = [each for each in self.others if key_of(each.partition("(")[0]) == key_of(name)]
        return as_quantity(sum(self.others.pop(each) for each in same))


def read_equipment(printed: Printed, words: Vocabulary, book: Book) -> Equipment:
    equipment = Equipment()
    for key in ("systems", "possessions"):
        # One of our parts has a comma in its name.
        printed.lists[key] = [re.sub(r"(?<=rocessor),(?=\s[\d,]{1,5}\skm)", "", text) for text in printed.lists[key]]
        for item in printed.items(key):
            _add(item, equipment, printed, words, book)
    _add_senses(equipment, printed, words, book)
    rating = printed.figures.get("shield_rating")
    if rating and not any(slug in book.shields for slug, _ in equipment.parts):
        if shield := next((each for each in book.shields.values() if each.rating == rating), None):
            equipment.parts[shield.slug, False] = 1
        else:
            printed.unread.append(f"SR {rating}")
    for name in list(equipment.others)[MOST_ITEMS:]:
        printed.unread.append(name)
        del equipment.others[name]
    return equipment


def _add(item: Item, equipment: Equipment, printed: Printed, words: Vocabulary, book: Book) -> None:
    """Add one printed item to the equipment, as the rows that it names or as a custom item."""
    if _MONEY.fullmatch(item.text):
        printed.notes.append(item.text)
        return
    name, count = item.name, 1
    if times := _TRAILING_COUNT.search(name):
        name, count = name[: times.start()], int(times[1].replace(",", ""))
    runs = words.equipment.runs(name)
    named = [place for place, run in enumerate(runs) if run.slug]
    strange = [run.text for run in runs if not run.slug and has_words(_FILLER.sub("", run.text))]
    # One name among other words is most often another thing: a tool kit is no tool, nor a blaster rifle scope a rifle.
    if not named or (len(named) == 1 and strange and not _is_variant(runs, named[0], book)):
        _add_unlisted(item, equipment, printed, words, book)
        return
    for place in named:
        before = runs[place - 1].text if place and not runs[place - 1].slug else ""
        after = "".join(run.text for run in runs[place + 1 : place + 2] if not run.slug)
        is_last = place == named[-1]
        if is_last:
            after = f"{after} {item.name[len(name) :]} {item.remark}"
        if leading := _COUNT.search(before):
            many = count_of(leading[1])
        else:
            many = int(item.remark) if is_last and _NUMBER.fullmatch(item.remark) else count if is_last else 1
        if not _add_listed(runs[place], many, f"{before} {after}", after, equipment, book):
            equipment.others[as_name(item.text if len(named) == 1 else runs[place].text)] += 1
    if len(named) > 1:
        equipment.others.update(as_name(text) for text in strange)
    if (len(named) == 1 and strange) or has_words(_FILLER.sub("", _ARMOR_BONUS.sub("", item.remark))):
        printed.notes.append(item.text)


def _is_variant(runs: list[Run], place: int, book: Book) -> bool:
    """Return whether the words about a name only describe it, as in "2 heavy claw appendages"."""
    run = runs[place]
    is_last = not any(has_words(_FILLER.sub("", each.text)) for each in runs[place + 1 :])
    is_distinct = " " in run.text or run.slug in book.accessories
    return run.slug not in book.weapons and is_last and is_distinct


def _add_listed(run: Run, count: int, beside: str, after: str, equipment: Equipment, book: Book) -> bool:
    """Add what a name stands for. Return False if it takes a number that the table has no row for."""
    slug = run.slug or ""
    if slug in book.locomotion:
        equipment.locomotion[slug] = f"{beside} {run.text}".lower()
    elif slug in book.add_ons or slug in book.drives:
        equipment.options.append(slug)
    elif slug in book.weapons:
        equipment.weapons[slug] += count
    elif slug in book.appendages:
        equipment.parts[slug, "telescopi" in beside.lower()] += count
    elif slug == "compartment":
        kg = _KG.search(beside)
        equipment.parts[slug, False] += int(kg[1]) if kg else count
    elif slug not in book.processors:
        if slug not in book.parts:
            number = _NUMBER.search(after.replace(",", ""))
            slug, count = f"{slug}-{number[0] if number else ''}", 1
        if slug not in book.parts:
            return False
        # A part is often named twice, as a system and again as a possession.
        equipment.parts[slug, False] = max(equipment.parts[slug, False], count)
    return True


def _add_unlisted(item: Item, equipment: Equipment, printed: Printed, words: Vocabulary, book: Book) -> None:
    """Add an item that the tables lack: as like armor, as a misspelt name, or else as a custom item."""
    like = words.armor.within(item.remark)
    if bonus := _ARMOR_BONUS.search(item.remark):
        like += (slug for slug, armor in book.armor.items() if armor.reflex == int(bonus[1]))
    is_armored = any(each in book.armor for each, _ in equipment.parts)
    slug = like[0] if like and not is_armored else words.equipment.misspelt(item.name)
    if slug and _add_listed(Run(item.name, slug), 1, item.remark, item.remark, equipment, book):
        printed.assume(f"“{item.name}”", slug.replace("-", " "))
        printed.notes += [item.text] if item.remark else []
        return
    text, count = item.text, 1
    if leading := _LEADING_COUNT.match(text):
        text, count = text[leading.end() :], count_of(leading[1])
    elif times := _TRAILING_COUNT.search(text):
        text, count = text[: times.start()], int(times[1].replace(",", ""))
    if name := as_name(text):
        equipment.others[name] += count
    if len(name) < len(text):
        printed.notes.append(item.text)


def _add_senses(equipment: Equipment, printed: Printed, words: Vocabulary, book: Book) -> None:
    """Fit darkvision if the senses name it, and note each sense that no fitted part gives."""
    for item in items_of(", ".join([*printed.lists["senses"], *printed.lists["more senses"]])):
        if words.equipment.exact(item.text) == "darkvision":
            equipment.parts["darkvision", False] = 1
        given = (key_of(book.accessories[slug].sense) for slug, _ in equipment.parts if slug in book.accessories)
        if key_of(item.text) not in given:
            printed.notes.append(f"Senses: {item.text}")
