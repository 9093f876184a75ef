"""Rate limits and the daily quota, which count requests by address and by owner."""
