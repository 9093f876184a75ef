from typing import Any

from droidforge.builder.games import Builder
from droidforge.builder.offers import Offer, priced_rows
from rules.android.body import body_origin, figures_of, listed_body
from rules.android.design import Document, HomebrewBody, Item
from rules.android.rulebook import Book, ListedBody
from rules.edits import Edit
from rules.result import Meter, Result
from rules.wording import number

NEW_ITEMS = tuple(
    Offer(label, (Edit("append", "design.items", item),), priced_as=())
    for label, item in {
        "Add a weapon": Item(name="Weapon", location="right-arm", weapon=True),
        "Add fitted gear": Item(name="Gear"),
        "Add carried gear": Item(name="Cargo", location="carried"),
    }.items()
)


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    homebrew, chosen = document.house_rules.homebrew, listed_body(document, book)
    bodies: list[ListedBody | HomebrewBody] = [*book.bodies.values(), *homebrew.bodies]
    odds = result.totals["hack_odds"] or {}
    return {
        "bodies": [_body(row) for row in bodies if row is not chosen],
        "body_origin": body_origin(document, book),
        "body_note": chosen.description if chosen else "",
        "items": [
            (*row, item.weapon or item.facing != "front")
            for row, item in zip(priced_rows(result, "items"), document.design.items, strict=True)
        ],
        "new_items": NEW_ITEMS,
        "homebrew_items": [
            Offer(
                row.name,
                (Edit("append", "design.items", Item(name=row.name, cost=row.cost, weight=row.kg)),),
                f"Weight {number(row.kg)}. {row.description}",
            )
            for row in homebrew.equipment
        ],
        "odds": [Meter(book.hack_bands[slug].name, chance, 1, f"{chance:.0%}") for slug, chance in odds.items()],
    }


def _body(row: ListedBody | HomebrewBody) -> Offer:
    note = f"Weight {number(row.weight)}, payload {number(row.payload)}, damage {row.damage:,}, mounts {row.mounts:,}."
    return Offer(f"Use the {row.name} body", (Edit("set", "design.body", figures_of(row)),), note)


BUILDER = Builder(context)
