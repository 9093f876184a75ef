"""Picks a printed droid's equipment and weapons from the tables, and types those that the tables lack."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rules.d20.design import ITEM_KINDS, PlainItem, Sensors
from rules.d20.engine.equipment import REMOVED_LOCOMOTION
from rules.d20.engine.gear_problems import STORAGE
from rules.d20.engine.training.feats import as_slug
from rules.d20.formats.draft import Draft
from rules.d20.formats.printed import MOST_ATTACKS, PrintedAttack, split_bracket, split_count, split_list
from rules.d20.rulebook import UNARMED, Book
from rules.fields import MAX_NAME, MAX_NOTES
from rules.reading.words import PRICE, as_name, key_of, price_of, words_of
from rules.rulebook import Row

# What the books call things that our tables name otherwise.
_OTHER_NAMES = {
    "improved sensor package": "improved-sensors",
    "infrared sensors": "infrared-vision",
    "low-light sensors": "low-light-vision",
    "telescopic sensors": "telescopic-vision",
    "repulsorlift unit": "repulsorlift",
    "holographic recorder": "holo-recorder",
    "backup battery": "secondary-battery",
    "redundant battery": "secondary-battery",
    "cutting torch": "welding-laser",
    "environmental compensation": "environmental-compensator",
    "self-destruct": "self-destruct-system",
    "self-destruct mechanism": "self-destruct-system",
    "commlink": "comlink",
    "heavy blaster pistol": "heavy-blaster",
    "hold-out blaster pistol": "hold-out-blaster",
    "sporting blaster pistol": "sporting-blaster",
    "ion gun pistol": "ion-pistol",
    "ion gun rifle": "ion-rifle",
    "e-web repeating blaster": "e-web-blaster",
    "fragmentation grenade": "frag-grenade",
    "club": "club-or-baton",
    "baton": "club-or-baton",
    "vibro-axe": "vibro-ax",
}
# Words that say only that a thing is built in.
_BUILT_IN = {"integrated", "internal", "built", "in", "a", "an"}
_LIMBS = {"hand": "hands", "fist": "hands", "claw": "claws", "pincer": "claws", "appendage": "claws"}
_BLOWS = {*_LIMBS, "unarmed", "unarmedstrike", "punch", "slam"}


class Catalogue:
    """Finds equipment and weapons by their printed names."""

    def __init__(self, book: Book) -> None:
        self.book = book
        rows: Mapping[str, Row] = {**book.equipment, **book.weapons}
        self._slugs = {key_of(row.name): slug for slug, row in rows.items()}
        self._slugs |= {key_of(name): slug for name, slug in _OTHER_NAMES.items()}

    def exactly(self, name: str) -> str | None:
        """Return the slug of the item that this whole name stands for, or None."""
        return self._slugs.get(key_of(name))

    def find(self, name: str) -> tuple[str | None, bool]:
        """Return the slug of what a name ends in, and whether the name says more, as "arm-mounted knife" does."""
        words = words_of(name.casefold().replace("armour", "armor"))
        for index in range(max(len(words) - 5, 0), len(words)):
            if slug := self._slugs.get("".join(words[index:])):
                return slug, not _BUILT_IN.issuperset(words[:index])
        return None, False


def is_blow(name: str) -> bool:
    """Return whether an attack of this name is the droid's unarmed attack."""
    return key_of(name) in _BLOWS or "".join(words_of(name)[-1:]) in _LIMBS


def fit_equipment(draft: Draft, catalogue: Catalogue) -> None:
    """Add each printed piece of equipment to the design."""
    if draft.printed.is_post:
        for entry in draft.first_of("Equipment", draft.printed.equipment):
            _fit_by_exact_name(draft, entry)
        return
    entries = [part for entry in draft.printed.equipment for part in _unpacked(entry, catalogue)]
    for entry in draft.first_of("Equipment", entries):
        _fit(draft, entry, catalogue)


def _fit_by_exact_name(draft: Draft, entry: str) -> None:
    name, quantity = split_count(entry) if " × " in entry else (entry, 1)
    head, inside = split_bracket(name.removesuffix(", improved"))
    slug = next((slug for slug, row in draft.book.equipment.items() if row.name == head), None)
    xp = re.match(PRICE, inside)
    if slug and (row := _equipment_row(slug, name, quantity, price_of(xp[0]) if xp else 0)):
        draft.rows["equipment"].append(row)
    else:
        _type_item(draft, name, quantity)


def _type_item(draft: Draft, name: str, quantity: int) -> None:
    """Add an item that the tables lack, as a custom item with no price."""
    own_name = name if draft.printed.is_post and 0 < len(name) <= MAX_NAME else draft.name_for("Equipment", name)
    draft.rows["custom_items"].append({"name": own_name, "cost": 0, "quantity": quantity})


def _unpacked(entry: str, catalogue: Catalogue) -> Iterator[str]:
    """Yield the items of an entry such as "sensors (infrared vision, motion sensors)", or else the entry."""
    head, inside = split_bracket(entry)
    nouns = {"sensor": "sensors", "recordingunit": "recorder", "recorder": "recorder", "armor": "armor"}
    noun = nouns.get(key_of(head))
    if not noun or not inside:
        yield entry
        return
    for part in split_list(inside, ",| and "):
        named = [name for name in (part, f"{part} {noun}", f"{part} vision") if catalogue.find(name)[0]]
        yield named[0] if named else f"{head} ({part})"


def _fit(draft: Draft, entry: str, catalogue: Catalogue) -> None:
    """Add one printed piece of equipment to the design, as a processor, a weapon, a listed item or a custom one."""
    name, quantity = split_count(entry)
    head, inside = split_bracket(name)
    words, sizes = words_of(head), re.search(PRICE, name)
    size = price_of(sizes[0]) if sizes else 0
    if key_of(name) == "heuristicprocessor":
        draft.values["heuristic_processor"] = True
        return
    if key_of(name) == "remoteprocessor":
        draft.values["remote_processor"] = True
        return
    slug, says_more = catalogue.find(head.removesuffix(", improved"))
    rated = {"shield": f"shield-dr-{size}", "translator": f"translator-dc-{size}"}
    rated |= {"processor": f"remote-processor-{size}-km"} if "remote" in words else {}
    if by_rating := next((each for word, each in rated.items() if word in words and each in draft.book.equipment), ""):
        slug, says_more, inside = by_rating, False, inside.partition(", ")[2]
    elif slug == STORAGE and re.fullmatch(r"[1-9][0-9]{0,2} ?kg", inside.casefold()):
        quantity, inside = size, ""
    if slug in draft.book.weapons:
        own_name = draft.name_for("Equipment", head) if says_more else ""
        draft.rows["weapons"].append(
            {"item": slug, "name": own_name, "quantity": quantity, "notes": inside[:MAX_NOTES]}
        )
    elif slug and (row := _equipment_row(slug, name, quantity, size)):
        draft.rows["equipment"].append(row)
        if (says_more and not row.get("improved")) or (inside and "xp" not in row):
            draft.unread.append(f"Equipment: {entry}")
    else:
        _type_item(draft, name, quantity)


def _equipment_row(slug: str, name: str, quantity: int, size: int) -> dict[str, Any] | None:
    """Return an item's row, or None for a refit, which the printed scores and speed already hold."""
    model = ITEM_KINDS.model_for(slug)
    if model is Sensors:
        return {"item": slug, "improved": "improved" in words_of(name)}
    if "xp" in model.model_fields and size:
        carried = {"carried": "not carried" not in name} if "carried" in model.model_fields else {}
        return {"item": slug, "xp": size, **carried}
    return {"item": slug, "quantity": quantity} if model is PlainItem and slug != REMOVED_LOCOMOTION else None


def fit_attacks(draft: Draft, catalogue: Catalogue) -> dict[str, PrintedAttack]:
    """Give the design what each printed attack is made with, and return the attacks by their names on the sheet."""
    placed: dict[str, PrintedAttack] = {}
    for attack in draft.first_of("Attacks", draft.printed.attacks, MOST_ATTACKS):
        if not attack.name and not attack.damage and attack.use:
            draft.printed.figures.setdefault(attack.use, attack.bonuses[0])
            continue
        name = _listed_name(draft, attack, catalogue, placed) or _type_weapon(draft, attack, placed)
        placed[name] = attack
    _fit_limbs(draft, placed.get(UNARMED.name))
    return placed


def _listed_name(draft: Draft, attack: PrintedAttack, catalogue: Catalogue, placed: Collection[str]) -> str:
    """Return the sheet's name for an attack that the tables have, fitting its gear if need be, or else ""."""
    book = draft.book
    is_unarmed = (
        attack.name == UNARMED.name if draft.printed.is_post else is_blow(attack.name) and attack.use != "ranged"
    )
    slug, says_more = (catalogue.exactly(attack.name), False) if draft.printed.is_post else catalogue.find(attack.name)
    rolls_dice = re.fullmatch(r"[0-9d+-]*", attack.damage) is not None
    if is_unarmed and UNARMED.name not in placed and rolls_dice:
        name = UNARMED.name
    elif slug and slug in book.gear_attacks and (name := book.gear_attacks[slug].name) not in placed and rolls_dice:
        if (book.gear_attacks[slug].save_dc is None) != bool(attack.bonuses):
            return ""
        if all(row["item"] != slug for row in draft.rows["equipment"]):
            draft.rows["equipment"].append({"item": slug})
    elif slug and slug in book.weapons and attack.bonuses and rolls_dice:
        if attack.use and (attack.use == "melee") != (book.weapons[slug].use == "melee"):
            return ""
        own_name = as_name(attack.name) if says_more else ""
        return _listed_weapon(draft, attack, {"item": slug, "name": own_name, "quantity": attack.quantity}, placed)
    else:
        return ""
    if attack.notes not in ("", "touch attack") and not draft.printed.is_post:
        draft.unread.append(f"Attacks: {attack}")
    return name


def _listed_weapon(draft: Draft, attack: PrintedAttack, new: dict[str, Any], placed: Collection[str]) -> str:
    """Return the name of the first such weapon that has no attack yet. Add the new row if there is no such weapon."""
    listed = draft.book.weapons[new["item"]].name
    held = [row for row in draft.rows["weapons"] if row.get("item") == new["item"]]
    row = next((row for row in held if (row["name"] or listed) not in placed), None)
    if row is None:
        if held and not draft.printed.is_post and not new["name"]:
            return ""
        row = new | {"name": _unused(new["name"] or listed, placed) if held else new["name"]}
        draft.rows["weapons"].append(row)
    if attack.notes and not draft.printed.is_post:
        row["notes"] = "; ".join(filter(None, [row.get("notes"), attack.notes]))[:MAX_NOTES]
    return row["name"] or listed


def _type_weapon(draft: Draft, attack: PrintedAttack, placed: Collection[str]) -> str:
    """Add a typed weapon, in place of the typed item of that name if there is one, and return its name."""
    items = draft.rows["custom_items"]
    item = next((row for row in items if key_of(row["name"]) == key_of(attack.name)), None)
    if item:
        items.remove(item)
    book, fitted = draft.book, {row["item"] for row in draft.rows["equipment"]}
    taken = {UNARMED.name, *placed, *(row.name for slug, row in book.gear_attacks.items() if slug in fitted)}
    taken |= {row["name"] or book.weapons[row["item"]].name for row in draft.rows["weapons"]}
    name = _unused(draft.name_for("Attacks", attack.name or f"{attack.use} attack".strip()), taken)
    draft.rows["weapons"].append(
        {
            "name": name,
            "use": attack.use or None,
            "attack": "" if attack.use else "/".join(f"{bonus:+}" for bonus in attack.bonuses),
            "damage": attack.damage[:MAX_NAME],
            "critical": {None: "", 20: "20"}.get(attack.threat, f"{attack.threat}–20"),
            "range": attack.range[:MAX_NAME],
            "notes": attack.notes[:MAX_NOTES],
            "quantity": max(attack.quantity, item["quantity"] if item else 1),
        }
    )
    return name


def _unused(name: str, taken: Collection[str]) -> str:
    """Number a name that another attack has, since an adjustment finds its weapon by name."""
    slugs = set(map(as_slug, taken))
    names = (name, *(f"{name[: MAX_NAME - 4]} {number}" for number in range(2, len(slugs) + 3)))
    return next(each for each in names if as_slug(each) not in slugs)


def _fit_limbs(draft: Draft, blow: PrintedAttack | None) -> None:
    """Set its hands or claws: as printed, or else guessed from its unarmed attack."""
    if draft.printed.limbs is not None:
        draft.values |= draft.printed.limbs
    elif blow is None:
        draft.assume("Hands and claws", 0)
    else:
        kind = _LIMBS.get("".join(words_of(blow.name)[-1:]), "hands")
        draft.values[kind] = max(blow.quantity, 2)
        if blow.quantity == 1:
            draft.assume(kind.capitalize(), 2)
