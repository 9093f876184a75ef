"""Reads a pasted price list: `cells` cuts it up, `columns` names its columns, and `rows` makes items of it."""
