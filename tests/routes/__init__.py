"""The table of routes. Each area has a module here with a list, `ROUTES`, and a new module is found by itself.

A row is `(url name, what to post or None to get, each role's answer, *writes)`. A value such as "{droid_id}" stands for
that id in the world. A row that posts is also sent twice, as a plain `Write()` unless it lists its own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

# The GM and another campaign's GM have accounts. The submitting player and a fellow player are guests.
LISTED_ROLES = "gm", "player", "fellow", "rival", "stranger"
# Unless a row lists them too, the removed get an outsider's answer: the GM has an account, and the player is a guest.
# The removed GM made the encounter, and the removed player has a droid in it.
REMOVED = {"removed_gm": "rival", "removed_player": "stranger"}
ROLES = *LISTED_ROLES, *REMOVED
OPEN = 200, 200, 200, 200, 200
ALL_GO_ON = 302, 302, 302, 302, 302
ALL_REFUSED = 403, 403, 403, 403, 403
ACCOUNTS_READ = 200, 302, 302, 200, 302
GUESTS_READ = 302, 200, 200, 302, 200
MEMBERS_READ = 200, 200, 200, 404, 404
MEMBERS_WRITE = 302, 302, 302, 404, 404
GMS_READ = 200, 403, 403, 404, 404
GMS_WRITE = 302, 403, 403, 404, 404
PARTIES_READ = 200, 200, 404, 404, 404
PARTIES_WRITE = 302, 302, 404, 404, 404
SUBMITTER_WRITES = 403, 302, 404, 404, 404
EDITOR_READS = 403, 200, 403, 403, 403
EDITOR_WRITES = 403, 302, 403, 403, 403


@dataclass(frozen=True)
class Write:
    """One way in which a row changes something."""

    about: str = ""
    # The sender. By default, the first role that the row does not refuse.
    by: str = ""
    # Given the World, sets the scene. It may change `world.ids`, and may return fields that replace the row's own.
    prepare: Callable | None = None
    # The page with the form, whose hidden fields go along. By default, the nearest one above the address that has it.
    page: str = ""
    headers: dict | None = None
    # False for a post that only draws a page.
    stores: bool = True
    # A status that the route's contract gives to a repeat, in place of the first answer.
    repeat_gets: int | None = None
    # Given a browser whose reply was lost, what its user then does to get back in.
    way_back: Callable | None = None


STORES_NOTHING = Write(stores=False)


class Route(NamedTuple):
    name: str
    data: dict | None
    answers: tuple[int, ...]
    writes: tuple[Write, ...]


def _for_all_roles(answers):
    if len(answers) == len(ROLES):
        return answers
    listed = dict(zip(LISTED_ROLES, answers, strict=True))
    return *answers, *(listed[outsider] for outsider in REMOVED.values())


def table():
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return [
        Route(name, data, _for_all_roles(answers), tuple(writes) or (() if data is None else (Write(),)))
        for module in modules
        for name, data, answers, *writes in module.ROUTES
    ]
