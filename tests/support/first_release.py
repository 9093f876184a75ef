"""Documents with the Results that release 1.0.0 gave them: its examples, variations on them, and random designs."""

import gzip
import json
from pathlib import Path

from rules.registry import parse
from rules.result import RESULT

SAVED = json.loads(gzip.decompress((Path(__file__).parents[1] / "cases" / "release-1.0.0.json.gz").read_bytes()))


def saved_in(slug):
    """Each as its Document and Result."""
    rows = [row for row in SAVED if row["document"]["system"] == slug]
    return [(parse(row["document"]), RESULT.validate_python(row["result"])) for row in rows]


def was_corrected(document):
    """In d20, a repulsorlift has its own book's price, and a wipe takes what built-in Hero levels gave."""
    if document.system != "d20":
        return False
    design = document.design.model_dump_json()
    has_lift = '"item":"repulsorlift"' in design and "repulsorlift" not in document.house_rules.prices
    return has_lift or (document.design.hero_levels > 0 and '"event":"wipe"' in design)
