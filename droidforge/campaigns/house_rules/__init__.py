"""A campaign's limits, bans, house rules and homebrew for each game."""
