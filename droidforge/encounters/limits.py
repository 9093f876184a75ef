"""docs/encounters.md states these."""

MAX_ENCOUNTERS = 1_000
MAX_UNITS = 100
MAX_QUANTITY = 50
MAX_STEPS = 50_000
# In characters, of the different designs in one encounter, since a page opens them all. A usual one has under 50,000.
MAX_DESIGNS_SIZE = 8_000_000
