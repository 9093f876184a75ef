"""Garages in a campaign: starting funds, the GM's payments, and what a review shows of a purse."""
