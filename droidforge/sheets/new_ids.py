"""Random ids for new rows, so that rows made in two tabs are never taken for one."""

from droidforge.accounts.keys import new_id
from rules.fields import Model, ModelT
from rules.schema.row_ids import with_ids


def with_new_ids(value: ModelT, earlier: Model) -> ModelT:
    """Return the value with an id on every row. A row that `earlier` had, unchanged, keeps the id that it had there."""
    return with_ids(value, lambda _: f"r{new_id()[:6]}", earlier)


def new_slug() -> str:
    """Return a homebrew slug that no other tab or campaign has, so that one item is never swapped for another."""
    return f"x-c{new_id()[:8]}"
