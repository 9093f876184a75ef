import pytest

from droidforge.hosting.proxies import apply_forwarded_headers


@pytest.mark.parametrize(
    ("peer", "forwarded", "address", "scheme"),
    [
        ("10.0.0.1", "198.51.100.7", "198.51.100.7", "https"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7", "https"),
        ("10.0.0.1", "198.51.100.7:50123, 10.0.0.2:443", "198.51.100.7", "https"),
        ("10.0.0.1", "[2001:db8::7]:50123", "2001:db8::7", "https"),
        ("10.0.0.1", "2001:db8::7:80", "2001:db8::7:80", "https"),
        ("::1", "10.0.0.3,10.0.0.2", "10.0.0.3", "https"),
        ("10.0.0.1", "203.0.113.9, unknown", "unknown", "https"),
        ("10.0.0.1", "203.0.113.9,", "10.0.0.1", "http"),
        ("10.0.0.1", "", "10.0.0.1", "http"),
        ("203.0.113.9", "198.51.100.7", "203.0.113.9", "http"),
    ],
)
def test_the_visitor_is_the_last_address_that_is_no_trusted_proxy(settings, peer, forwarded, address, scheme):
    settings.TRUSTED_PROXIES = ["10.0.0.0/8", "::1"]
    headers = {"HTTP_X_FORWARDED_FOR": forwarded, "HTTP_X_FORWARDED_PROTO": "https"}
    environ = {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http", **headers}
    apply_forwarded_headers(environ)
    assert (environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]) == (address, scheme)
