"""The generator's pages, a newcomer's start, and saving a batch."""
