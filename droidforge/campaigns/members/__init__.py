"""A campaign's members: joining, leaving, GMs and rescue links."""
