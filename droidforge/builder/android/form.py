"""What the android's form shows beyond its controls: bodies, items and the offers to add them."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from droidforge.builder.form.offers import UNNAMED, Offer, priced_rows
from rules.android.design import Design, Document, HomebrewBody, HomebrewGear, Item, Location
from rules.android.engine.body import blank_body, body_origin, figures_of, listed_body, size_of
from rules.android.engine.catalogue import WEAPON_FIGURES, Listing, catalogue, missing_figures
from rules.android.engine.items import total_weight
from rules.android.engine.performance import damage_bonus_figure, speed_figure, with_table_figures
from rules.android.engine.weapons import weapon_words
from rules.android.rulebook import Book, ListedBody, ListedWeapon
from rules.fields import MAX_AMOUNT
from rules.result import Figure, Fix, Meter, Result, fix
from rules.schema.edits import Edit
from rules.wording import number, plain_number

ARMS: tuple[Location, ...] = ("right-arm", "left-arm")


class ItemRow(NamedTuple):
    path: str
    title: str
    price: str
    # A listed item's figures in words.
    figures: str
    # The paths of the controls that this kind of item needs.
    controls: list[str]


def context(document: Document, book: Book, result: Result) -> dict[str, Any]:
    """Return the variables of the android's form. A lambda is called only if its region is drawn."""
    design, homebrew, chosen = document.design, document.house_rules.homebrew, listed_body(document, book)
    size, mount = size_of(design.body, book), _free_mount(design)
    odds = result.totals["hack_odds"] or {}
    return {
        "bodies": lambda: list(_body_offers(document, book)),
        "body_origin": body_origin(document, book),
        "body_note": chosen.description if chosen else "",
        "body_size": size,
        "items": lambda: list(_item_rows(document, book, result)),
        "free_mount": mount,
        "weapons_on_offer": lambda: [_weapon_offer(row, mount) for row in book.weapons.values()],
        "new_items": lambda: [
            _typed_item_offer("Type a weapon", Item(name=UNNAMED, location=mount, weapon=True)),
            _typed_item_offer("Add fitted gear", Item(name=UNNAMED)),
            _typed_item_offer("Add carried gear", Item(name=UNNAMED, location="carried")),
        ],
        "charted": _chart_figures(document, book),
        "homebrew_items": lambda: [_gear_offer(row, mount) for row in homebrew.equipment],
        "odds": [Meter(book.hack_bands[slug].name, chance, 1, f"{chance:.0%}") for slug, chance in odds.items()],
    }


def follows(before: Document, after: Document, book: Book) -> Fix | None:
    """Record the weight at which speed or damage bonus is typed, so that a later change of weight gets a note."""
    old, new = before.design, after.design
    if (old.speed, old.damage_bonus) == (new.speed, new.damage_bonus):
        return None
    weight = min(total_weight(with_table_figures(after, book).design), Decimal(MAX_AMOUNT))
    return fix("", Edit("set", "design.typed_at_weight", plain_number(weight)))


def _chart_figures(document: Document, book: Book) -> tuple[Figure, ...]:
    """Return speed and damage bonus, if the group's chart gives them."""
    if not document.house_rules.homebrew.performance:
        return ()
    document = with_table_figures(document, book)
    return speed_figure(document), damage_bonus_figure(document)


def _body_offers(document: Document, book: Book) -> Iterator[Offer]:
    """Yield an offer for each body that has figures, then for each size that nobody has given any."""
    rows: list[ListedBody | HomebrewBody] = [*book.bodies.values(), *document.house_rules.homebrew.bodies]
    chosen = listed_body(document, book)
    for row in rows:
        if row is not chosen:
            note = f"Weight {number(row.weight)}, payload {number(row.payload)}, damage {row.damage:,}"
            edit = Edit("set", "design.body", figures_of(row))
            yield Offer(f"Use the {row.name} body", (edit,), f"{note}, mounts {row.mounts:,}.")
    known = {size_of(body, book) for body in (document.design.body, *map(figures_of, rows))}
    for size in book.sizes.values():
        if size not in known:
            edit = Edit("set", "design.body", blank_body(size))
            yield Offer(f"Type a {size.name} body", (edit,), f"About {size.height_cm} cm tall.", priced_as=())


def _item_rows(document: Document, book: Book, result: Result) -> Iterator[ItemRow]:
    listed = catalogue(document, book)
    for (path, title, price), item in zip(priced_rows(result, "items"), document.design.items, strict=True):
        row = listed.get(item.item or "")
        controls = [f"{path}.{name}" for name in _controls(item, row)]
        yield ItemRow(path, title, price, _describe(row) if row else "", controls)


def _controls(item: Item, row: Listing | None) -> list[str]:
    """Return the fields that this kind of item needs, and any other that has been filled in."""
    if row is None:
        wanted = ["name", "cost", "weight", "location", "weapon"]
        wanted += ["facing", *WEAPON_FIGURES] if item.weapon else ["provides"]
    else:
        missing = missing_figures(row)
        aims = ["facing"] if isinstance(row, ListedWeapon) or row.weapon else []
        wanted = ["location", *aims, *(name for name in WEAPON_FIGURES if name.removesuffix("_type") in missing)]
    others = (name for name in ("name", "facing", *WEAPON_FIGURES, "provides") if name not in wanted)
    return [*wanted, *(name for name in others if getattr(item, name) != Item.model_fields[name].default)]


def _free_mount(design: Design) -> Location:
    """Return where a new weapon goes: an arm with none, or else the shoulder."""
    taken = {item.location for item in design.items if item.weapon}
    return next((arm for arm in ARMS if arm not in taken), "shoulder")


def _describe(row: Listing) -> str:
    """Return a listed item's weight and any weapon figures as a sentence."""
    figures = weapon_words(row) if isinstance(row, ListedWeapon) or row.weapon else ""
    return ", ".join(filter(None, [f"Weight {number(row.kg)}", figures])) + "."


def _typed_item_offer(label: str, item: Item) -> Offer:
    return Offer(label, (Edit("append", "design.items", item),), priced_as=())


def _weapon_offer(row: ListedWeapon, mount: Location) -> Offer:
    item = Item(item=row.slug, facing="rear") if row.passive else Item(item=row.slug, location=mount)
    group = " ".join(filter(None, [row.weight_class, "passive" if row.passive else "", "weapons"])).capitalize()
    return Offer(row.name, (Edit("append", "design.items", item),), _describe(row), group)


def _gear_offer(row: HomebrewGear, mount: Location) -> Offer:
    """Return an offer to add homebrew equipment, which also switches on what it provides."""
    item = Item(item=row.slug, weapon=row.weapon, location=mount if row.weapon else "torso")
    edits = [Edit("append", "design.items", item)]
    if row.provides:
        edits.append(Edit("set", f"design.{row.provides.replace('-', '_')}", True))
    return Offer(row.name, tuple(edits), f"{_describe(row)} {row.description}".strip())
