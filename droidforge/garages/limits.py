"""The limits on garages, which docs/garages.md states."""

MAX_GARAGES = 200
MAX_DROIDS = 1_000
MAX_ENTRIES = 50_000
# For an entry that the site works out. A full purse of these still adds up in 64 bits.
LARGEST_ENTRY = 10**14
