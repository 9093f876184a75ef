"""My droids: search, tags, the bin, comparisons and pocket cards."""
