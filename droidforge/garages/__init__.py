"""Garages: one player character's droids and purse, with refits and a campaign's shop."""
