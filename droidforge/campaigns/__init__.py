"""Campaigns, with a folder each for members, house rules, the roster, reviews and recorded rolls."""
