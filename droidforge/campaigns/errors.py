class RefusedError(Exception):
    """A write that cannot be done as things stand. Its text tells the user why."""


CLOSED = "This campaign is closed, since its last GM has left."
