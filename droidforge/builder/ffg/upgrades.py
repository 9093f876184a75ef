"""The cybernetics that a droid has and could buy, and the qualities that a weapon could be given."""

from collections.abc import Iterator

from droidforge.builder.ffg.gear import GearRow
from droidforge.builder.form.pickers import PickerOption
from rules.ffg.crafting.attempts import checks_of
from rules.ffg.design import Cybernetic, Document
from rules.ffg.engine.assembly import assemble
from rules.ffg.engine.combat_block import quality_words
from rules.ffg.engine.cybernetics import bought_implants, cybernetic_of, cybernetics_used
from rules.ffg.engine.qualities import Quality
from rules.ffg.engine.stat_block import FITTINGS
from rules.ffg.engine.weapons import weapon_profile
from rules.ffg.rulebook import Book
from rules.ffg.workshop.moves import outdated_error
from rules.result import Result
from rules.schema.edits import Edit, edited
from rules.wording import amount


def cybernetic_rows(document: Document, book: Book, result: Result) -> list[GearRow]:
    fittings = [figure for block in result.stat_block if block.title == FITTINGS for figure in block.figures]
    rows = []
    for index, (row, fitting) in enumerate(zip(bought_implants(document, book), fittings, strict=True)):
        path, about = f"design.cybernetics.{index}", f"{row.description} Fitting: {fitting.value}."
        rows.append(GearRow(path, row.name, amount(row.cost or 0, "cr"), about.strip(), [f"{path}.by"]))
    return rows


def cybernetic_options(document: Document, book: Book) -> Iterator[PickerOption]:
    droid = assemble(document, checks_of(document, book), book)[0]
    rules, held = document.house_rules, {row.slug for row in droid.implants}
    most = book.constants.top_cybernetics
    full = f"A droid can hold only {most}." if cybernetics_used(droid) >= most else ""
    for slug in (*book.cybernetics, *(row.slug for row in rules.homebrew.cybernetics)):
        row = cybernetic_of(slug, rules, book)
        terms = f"{amount(row.cost or 0, 'cr')}, rarity {row.rarity:,}{', restricted' if row.restricted else ''}"
        edit = Edit("append", "design.cybernetics", Cybernetic(item=slug))
        obstacle = "It has this already." if slug in held else full
        yield PickerOption(row.name, f"{row.description} {terms}.".strip(), "", edit, obstacle)


def quality_options(document: Document, book: Book, path: str, name: str) -> Iterator[PickerOption]:
    """Yield the qualities that a weapon lacks. `name` is its row's name in the form."""
    profile = weapon_profile(document.design.weapons[int(path.rpartition(".")[2])], book)
    for row in book.qualities.values():
        if not profile.has(row.slug):
            group = "Triggered with advantage" if row.hit_cost or row.miss_cost else "Always in force"
            edit = Edit("set", f"{path}.notes", row.name)
            yield PickerOption(row.name, quality_words(row), group, edit, command=f"quality {name} {row.slug}")


def add_quality(document: Document, book: Book, argument: str) -> Document:
    """Add a quality to the end of a weapon's notes. The argument is "<the weapon's path> <quality>"."""
    path, _, slug = argument.partition(" ")
    weapon = {f"design.weapons.{index}": row for index, row in enumerate(document.design.weapons)}.get(path)
    if weapon is None or slug not in book.qualities:
        raise outdated_error()
    if weapon_profile(weapon, book).has(slug):
        return document
    row = book.qualities[slug]
    parts = weapon.notes.rstrip(" ,;\n"), Quality(slug, row.name, 1 if row.rated else None).words
    return edited(document, [Edit("set", f"{path}.notes", ", ".join(filter(None, parts)))])
