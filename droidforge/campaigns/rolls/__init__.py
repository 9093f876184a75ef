"""Dice rolled on the site for a campaign's droids."""
