"""The optional Saga Edition character that makes a drone a whole droid."""
