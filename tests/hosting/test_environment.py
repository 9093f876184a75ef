import pytest
from django.core.exceptions import ImproperlyConfigured

from droidforge.hosting import container, environment


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTPS://Droids.Example.org/ ", "https://droids.example.org"),
        ("https://droids.example.org:443", "https://droids.example.org"),
        ("http://192.168.1.20:8000/", "http://192.168.1.20:8000"),
        ("http://[::1]:80", "http://[::1]"),
        ("", ""),
    ],
)
def test_an_address_is_read_as_people_type_it(monkeypatch, typed, url):
    monkeypatch.setenv("DROIDFORGE_URL", typed)
    assert environment.site_url() == url


@pytest.mark.parametrize(
    "typed", ["example.org", "ftp://example.org", "https://example.org/droids", "https://a:b", "https://"]
)
def test_any_other_address_is_refused(monkeypatch, typed):
    monkeypatch.setenv("DROIDFORGE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="DROIDFORGE_URL"):
        environment.site_url()


def test_a_mistyped_switch_or_proxy_is_refused(monkeypatch):
    monkeypatch.setenv("DROIDFORGE_RATE_LIMITS", "OFF")
    assert environment.switch("DROIDFORGE_RATE_LIMITS", True) is False
    monkeypatch.setenv("DROIDFORGE_RATE_LIMITS", "of")
    with pytest.raises(ImproperlyConfigured, match="must be on or off"):
        environment.switch("DROIDFORGE_RATE_LIMITS", True)
    monkeypatch.setenv("DROIDFORGE_TRUSTED_PROXIES", "nginx")
    with pytest.raises(ImproperlyConfigured, match="must list addresses or networks"):
        environment.trusted_proxies()


def test_only_a_site_with_a_public_address_trusts_its_machine_and_in_a_container_its_host(monkeypatch, tmp_path):
    routes = tmp_path / "route"
    routes.write_text("Iface Destination Gateway Flags\neth0 00000000 010012AC 0003\neth0 000012AC 00000000 0001\n")
    monkeypatch.setattr(container, "ROUTES", routes)
    monkeypatch.setattr(container, "MARKER", tmp_path / "marker")
    assert environment.trusted_proxies() == []
    monkeypatch.setenv("DROIDFORGE_URL", "https://droids.example.org")
    assert environment.trusted_proxies() == ["127.0.0.0/8", "::1", "::ffff:127.0.0.1"]
    container.MARKER.touch()
    assert environment.trusted_proxies()[3:] == ["172.18.0.1"]
    monkeypatch.setenv("DROIDFORGE_TRUSTED_PROXIES", "Off")
    assert environment.trusted_proxies() == []


@pytest.mark.parametrize("url", ["postgres://user:pa/ss@127.0.0.1/site", "postgres://user@127.0.0.1"])
def test_a_broken_database_url_is_refused(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="percent-encoded"):
        environment.database(tmp_path)
