"""A droid on the table: actions, the events that they become, and the state that those fold into."""
