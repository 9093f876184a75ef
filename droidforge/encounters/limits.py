"""The limits on encounters, which docs/encounters.md states."""

MAX_ENCOUNTERS = 1_000
MAX_UNITS = 100
MAX_QUANTITY = 50
MAX_SAVED_NAMES = 500
MAX_STEPS = 50_000
# In characters, of the different designs in one encounter, since a page opens them all. A usual one has under 50,000.
MAX_DESIGNS_SIZE = 5_000_000
# A card on the board shows this many attacks, owed rolls and conditions. The unit's own page has them all.
MOST_ON_A_CARD = 6
