from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class Storage(StaticFilesStorage):
    """A page names about ten static files, and their addresses never change."""

    def __init__(self) -> None:
        super().__init__()
        self.url = cache(self.url)  # type: ignore[method-assign]
