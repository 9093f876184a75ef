"""Drawing a droid: schematics, portraits, link previews and tokens."""
