import httpx
import pytest

from tests.support import far_away
from tests.support.server import Server
from tests.support.visitors import TLS

pytestmark = [pytest.mark.slow, pytest.mark.any_database]

URL = "https://table.tunnel.example"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home"), "--url", f"{URL}/", DROIDFORGE_RATE_LIMITS="on") as server:
        yield server


@pytest.mark.parametrize(("rewrites_host", "number"), [(False, 10), (True, 20)])
def test_links_cookies_and_limits_are_right_behind_a_tunnel(home, rewrites_host, number):
    with far_away.tunnel(home.port, rewrites_host) as port:
        player, neighbour = (
            httpx.Client(base_url=URL, transport=far_away.IntoTunnel(port, f"127.0.0.{last}"), trust_env=False)
            for last in (number, number + 1)
        )
        with player, neighbour:
            sheet = far_away.check_links(player, URL)
            assert "works only on this" not in player.get(sheet).text
            far_away.check_rate_limits(player, neighbour)
            far_away.check_cookies(player, URL, f"player{number}")


def test_the_host_can_still_use_the_loopback_address_and_copies_public_links_there(home):
    with httpx.Client(base_url=home.url, verify=TLS, trust_env=False, timeout=120) as host:
        far_away.check_links(host, URL)
        assert far_away.sign_up(host, "the-host", "http://127.0.0.1:1").status_code == 403
        assert far_away.sign_up(host, "the-host", home.url).status_code == 302
        assert "the-host" in host.get("/accounts/").text


def test_plain_http_is_sent_to_the_public_address_though_the_tunnel_rewrote_the_host(home):
    plain = {"X-Forwarded-For": "198.51.100.7", "X-Forwarded-Proto": "http"}
    assert httpx.get(f"{home.url}/droids/", headers=plain, trust_env=False).headers["Location"] == f"{URL}/droids/"
