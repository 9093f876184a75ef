"""A Document of release 1.0.0 keeps its totals and its legality."""

import pytest

from rules.registry import SYSTEMS, evaluate
from tests.support.first_release import saved_in, was_corrected


@pytest.mark.parametrize("slug", SYSTEMS)
def test_totals_and_legality_are_kept(slug):
    kept = [(document, saved) for document, saved in saved_in(slug) if not was_corrected(document)]
    assert len(kept) >= 40
    for document, saved in kept:
        today = evaluate(document).as_json()
        assert {name: today["totals"][name] for name in saved.totals} == saved.totals, document.as_json()
        assert today["legal"] == saved.legal, document.as_json()
