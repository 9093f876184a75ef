"""Running the site: the server, settings from the environment, the database, backups, mail and logs."""
