"""The rules reference: every table and ruling, drawn from the database."""
