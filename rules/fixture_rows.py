"""Reads the rule tables' rows from the fixture files, with no database."""

import json
from collections import defaultdict
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from django.core import serializers
from django.db.models import DecimalField, Model


def fixture_rows(table: type[Model]) -> list[Model]:
    """Return the table's rows as unsaved models, with the order and values that the database would give."""
    rows = [each.object for each in serializers.deserialize("python", _records()[table._meta.label_lower])]
    # The database pads a decimal to its column's places, and the Rulebook's digest sees the padding.
    decimals = [field for field in table._meta.fields if isinstance(field, DecimalField)]
    for row in rows:
        for field in decimals:
            if (value := getattr(row, field.name)) is not None:
                setattr(row, field.name, round(value, field.decimal_places))
    return sorted(rows, key=attrgetter("position"))


@cache
def _records() -> dict[str, list[dict[str, Any]]]:
    """Return every fixture's records, by the label of their model."""
    records = defaultdict(list)
    for file in Path(__file__).with_name("fixtures").glob("*.json"):
        for record in json.loads(file.read_bytes()):
            records[record["model"].lower()].append(record)
    return records
