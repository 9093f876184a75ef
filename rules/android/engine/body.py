"""The body: its price, its size, and where its figures come from."""

from collections.abc import Iterator

from rules.android.design import Body, Document, HomebrewBody
from rules.android.rulebook import Book, ListedBody, Size
from rules.result import Line, Origin, Problem

_SOURCES: dict[Origin, str] = {"rules": "From the construction chart", "house": "Homebrew body", "typed": "As typed"}


def figures_of(row: ListedBody | HomebrewBody) -> Body:
    """Return a design's Body with the name and figures of a listed or homebrew row."""
    return Body(**{name: getattr(row, name) for name in Body.model_fields})


def listed_body(document: Document, book: Book) -> ListedBody | HomebrewBody | None:
    """Return the listed or homebrew row that has this body's name and all its figures, if any."""
    rows: list[ListedBody | HomebrewBody] = [*book.bodies.values(), *document.house_rules.homebrew.bodies]
    body = document.design.body
    return next((row for row in rows if all(getattr(row, name) == value for name, value in body)), None)


def body_origin(document: Document, book: Book) -> tuple[Origin, str]:
    """Return where the body's figures come from, and the words that say so."""
    row = listed_body(document, book)
    origin: Origin = "typed" if row is None else "rules" if isinstance(row, ListedBody) else "house"
    if isinstance(row, ListedBody) and not row.confirmed:
        return "unconfirmed", f"{_SOURCES[origin]}; unconfirmed"
    return origin, _SOURCES[origin]


def size_of(body: Body, book: Book) -> Size | None:
    """Return the size that the body is named after, if any."""
    name = " ".join(body.name.split()).casefold()
    return next((size for size in book.sizes.values() if size.name.casefold() == name), None)


def blank_body(size: Size) -> Body:
    return Body.model_validate(dict.fromkeys(Body.model_fields, 0) | {"name": size.name})


def body_notes(body: Body) -> Iterator[Problem]:
    """Yield a note if all the body's figures are still 0."""
    if not (body.cost or body.weight or body.payload or body.damage or body.mounts):
        message = f"The {body.name} body has no figures yet. Type them from the construction chart."
        yield Problem("blank-body", "note", "body", message, "body")


def body_line(document: Document, book: Book) -> Line:
    body, (origin, source) = document.design.body, body_origin(document, book)
    return Line("body", "Body", f"{body.name} body", source, body.cost, "body", "body", origin=origin)
