from contextlib import nullcontext

import pytest

from tests.support.databases import POSTGRESQL, new_postgresql
from tests.support.server import Server


def new_database():
    """Of the kind that this run is on. With no URL, a server makes its own SQLite file."""
    return new_postgresql() if POSTGRESQL else nullcontext("")


@pytest.fixture
def database():
    with new_database() as url:
        yield url


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with new_database() as url, Server(tmp_path_factory.mktemp("site"), "--workers", "2", DATABASE_URL=url) as server:
        yield server
