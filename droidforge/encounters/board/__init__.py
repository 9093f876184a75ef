"""Draws an encounter's board for each watcher, and works out what has changed on it."""
