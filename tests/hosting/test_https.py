import pytest

from tests.support.server import Server, droidforge
from tests.support.visitors import Visitor

pytestmark = pytest.mark.any_database

URL = "https://droids.example.org"
PLAIN = {"X-Forwarded-Proto": "http", "X-Forwarded-For": "198.51.100.7", "X-Forwarded-Host": "elsewhere.example"}


def test_the_deploy_check_is_clean(tmp_path):
    checked = droidforge(tmp_path, "manage", "check", "--deploy", "--fail-level", "DEBUG", DROIDFORGE_URL=URL)
    assert checked.stdout.strip() == b"System check identified no issues (2 silenced)."


@pytest.mark.slow
def test_forwarded_headers_are_ignored_from_anyone_but_a_trusted_proxy(tmp_path):
    with Server(tmp_path, DROIDFORGE_URL=URL, DROIDFORGE_TRUSTED_PROXIES="10.0.0.0/8") as server:
        page = Visitor(server, Host="droids.example.org").get("/build/d20/", PLAIN)
    assert page.status_code == 200
    assert page["Strict-Transport-Security"] == f"max-age={180 * 24 * 3600}"
    assert [("Secure" in cookie) for cookie in page.headers.get_list("Set-Cookie")] == [True, True, True]


@pytest.mark.slow
def test_a_proxy_on_the_same_machine_is_trusted_with_no_other_setting(tmp_path):
    with Server(tmp_path, DROIDFORGE_URL=URL) as server:
        visitor = Visitor(server, Host="droids.example.org")
        assert visitor.get("/droids/", PLAIN)["Location"] == f"{URL}/droids/"
        assert visitor.get("/droids/", PLAIN | {"X-Forwarded-Proto": "https"}).status_code == 200
        assert Visitor(server).get("/healthz").status_code == 200
