"""Turns a pasted price list into homebrew and prices.

`splitting` cuts the text into cells, `columns` finds their fields, `rows` makes items of them, and `merging` adds those
to the house rules.
"""
