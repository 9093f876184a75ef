"""Campaigns: members, house rules, submissions and reviews."""
