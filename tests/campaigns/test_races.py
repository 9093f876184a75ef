"""Against a real server, on whichever database the suite is run with."""
