"""What a campaign holds a design to: budgets, limits, bans and homebrew, and what keeps an approval."""
