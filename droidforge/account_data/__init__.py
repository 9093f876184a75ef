"""All that an owner has: its download, import, merging and deletion. It stands above the apps, and calls each."""
