"""The body, and whether its figures are a listed body's or the player's own."""

from rules.android.design import Body, Document, HomebrewBody
from rules.android.rulebook import Book, ListedBody
from rules.result import Line, Origin

_SOURCES: dict[Origin, str] = {"rules": "From the construction chart", "house": "Homebrew body", "typed": "As typed"}


def figures_of(row: ListedBody | HomebrewBody) -> Body:
    return Body(**{name: getattr(row, name) for name in Body.model_fields})


def listed_body(document: Document, book: Book) -> ListedBody | HomebrewBody | None:
    """The row that has this body's name and every one of its figures."""
    rows: list[ListedBody | HomebrewBody] = [*book.bodies.values(), *document.house_rules.homebrew.bodies]
    body = document.design.body
    return next((row for row in rows if all(getattr(row, name) == value for name, value in body)), None)


def body_origin(document: Document, book: Book) -> tuple[Origin, str]:
    """With the words that say so."""
    row = listed_body(document, book)
    origin: Origin = "typed" if row is None else "rules" if isinstance(row, ListedBody) else "house"
    doubt = "; unconfirmed" if isinstance(row, ListedBody) and not row.confirmed else ""
    return origin, _SOURCES[origin] + doubt


def body_line(document: Document, book: Book) -> Line:
    body, (origin, source) = document.design.body, body_origin(document, book)
    return Line("body", "Body", f"{body.name} body", source, body.cost, "body", "body", origin=origin)
