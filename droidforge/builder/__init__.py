"""The builder: the live form in which a droid is designed."""
