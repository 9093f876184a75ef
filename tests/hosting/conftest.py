import pytest

from tests.support.databases import new_database
from tests.support.server import Server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with new_database() as url, Server(tmp_path_factory.mktemp("site"), "--workers", "2", DATABASE_URL=url) as server:
        yield server
