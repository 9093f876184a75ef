"""The droids in a campaign."""
