"""Well-formed Documents of any game, drawn from their declarations."""

from hypothesis import reject
from hypothesis import strategies as st

from rules.schema.declarations import declared
from rules.schema.validation import MalformedError

TEXT = st.characters(exclude_categories=["Cs"], exclude_characters="\0")
_GROUPS = {}


def values(declaration, book):
    drawn = _values(declaration, book)
    return st.none() | drawn if declaration.nullable else drawn


def _values(declaration, book):
    match declaration.kind:
        case "flag":
            return st.booleans()
        case "whole":
            # Mostly table-sized, where rules interact; now and then at a limit.
            usual = st.integers(max(declaration.low, -3), min(declaration.high, 5))
            wider = st.integers(max(declaration.low, 0), min(declaration.high, 25))
            return st.one_of(usual, usual, usual, wider, st.sampled_from([declaration.low, declaration.high]))
        case "weight":
            return st.integers(0, 5000).map(lambda hundredths: hundredths / 100)
        case "text" | "notes":
            return st.text(TEXT, min_size=declaration.low, max_size=12)
        case "choice":
            return st.sampled_from([value for value, _, _ in declaration.options(book)])
        case "rows" | "set":
            return st.lists(values(declaration.item, book), max_size=4)
        case "map":
            return st.dictionaries(values(declaration.key, book), values(declaration.item, book), max_size=3)
    models = declaration.kinds.models if declaration.kinds else [declaration.model]
    return st.one_of([_group(model, book) for model in models])


def _group(model, book):
    if model not in _GROUPS:
        _GROUPS[model] = _new_group(model, book)
    return _GROUPS[model]


def _new_group(model, book):
    drawn = {
        name: st.uuids().map(lambda id: f"x-{id}") if name == "slug" else values(member, book)
        for name, member in declared(model).members().items()
        # It would hide the engine's own ledger. tests/rules/stock/ pairs two drawn designs instead.
        if name != "stock"
    }
    required = {name: drawn.pop(name) for name, info in model.model_fields.items() if info.is_required()}
    return st.fixed_dictionaries(required, optional=drawn).filter(lambda data: _well_formed(model, data))


def _well_formed(model, data):
    try:
        model.model_validate(data)
    except ValueError:
        return False
    return True


@st.composite
def documents(draw, system):
    members = declared(system.document).members()
    data = draw(_group(system.document, system.book)) | {"design": draw(values(members["design"], system.book))}
    try:
        return system.parse(data)
    except MalformedError:
        reject()
