"""Running the site for others: its database, backups, limits and logs. Knows nothing of droids."""
