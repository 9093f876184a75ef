"""Items whose name, price and weight the player types."""

from collections.abc import Iterable, Iterator

from rules.document import CustomItem
from rules.result import Line
from rules.wording import times


def custom_item_lines(items: Iterable[CustomItem], section: str, rule: str) -> Iterator[Line]:
    """Yield a ledger line for each typed item."""
    for index, item in enumerate(items):
        label, formula = times(item.name, item.quantity), f"{item.quantity:,} × {item.cost:,}"
        field = f"custom_items.{index}"
        yield Line(f"custom:{item.name}", section, label, formula, item.price, field, rule, origin="typed")
