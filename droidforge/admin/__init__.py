"""The operator's pages, at /admin/: finding and removing things, and reading the rule tables."""
