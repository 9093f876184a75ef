"""The Appearance section's "Surprise me"."""

from random import Random

from rules.appearance import random_appearance
from rules.document import Document


def with_new_looks(document: Document, nonce: str) -> Document:
    """Seeded by the tab and the present looks, so that a press that is sent again gives the same answer."""
    return document.model_copy(update={"appearance": random_appearance(Random(f"{nonce} {document.appearance}"))})
