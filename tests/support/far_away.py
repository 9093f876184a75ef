"""A stand-in for a tunnel service, and what a player must find behind it or any other proxy."""

import re
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from urllib.parse import urlsplit

import httpx
import segno

from tests.support.visitors import TLS

DOWNLOADS_ALLOWED = 20


@contextmanager
def tunnel(port, rewrites_host):
    """Yields the port of a proxy on loopback. A visitor from 127.0.0.N is passed on as 198.51.100.N."""

    class Forwarder(BaseHTTPRequestHandler):
        def forward(self):
            visitor = self.client_address[0].replace("127.0.0.", "198.51.100.")
            headers = {name.title(): value for name, value in self.headers.items()}
            headers["X-Forwarded-For"] = ",".join([*self.headers.get_all("X-Forwarded-For", []), visitor])
            headers |= {"X-Forwarded-Proto": "https", "X-Forwarded-Host": headers["Host"]}
            if rewrites_host:
                headers["Host"] = f"localhost:{port}"
            body = self.rfile.read(int(headers.get("Content-Length", 0)))
            with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as site:
                site.request(self.command, self.path, body or None, headers)
                reply = site.getresponse()
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.read())

        do_GET = do_POST = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as proxy:
        Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield proxy.server_port
        finally:
            proxy.shutdown()


class IntoTunnel(httpx.HTTPTransport):
    """Takes every request to the stand-in, whatever its address, as DNS and the service's TLS would."""

    def __init__(self, port, source):
        super().__init__(local_address=source, verify=TLS)
        self.port = port

    def handle_request(self, request):
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return super().handle_request(
            httpx.Request(request.method, url, headers=request.headers, stream=request.stream)
        )


def sign_up(browser, username, origin):
    browser.get("/accounts/signup/").raise_for_status()
    fields = {
        "username": username,
        "password1": "three ion blasters",
        "csrfmiddlewaretoken": browser.cookies["csrftoken"],
    }
    return browser.post("/accounts/signup/", data=fields, headers={"Origin": origin})


def check_links(browser, url):
    """Checks a sheet's link, its preview and its QR code, and returns the sheet's path."""
    link = browser.post("/api/v1/droids", json={"system": "d20"}).raise_for_status().json()["url"]
    assert link.startswith(f"{url}/d/")
    path = urlsplit(link).path
    sheet = browser.get(path).raise_for_status().text
    assert f'data-copy-text="{link}"' in sheet and f'"og:url" content="{link}"' in sheet
    picture = re.search(r'"og:image" content="(.+?)"', sheet)[1]
    assert picture.startswith(f"{url}/d/") and browser.get(picture.removeprefix(url)).content.startswith(b"\x89PNG")
    code, expected = browser.get(f"{path}qr.svg"), BytesIO()
    segno.make(link).save(expected, kind="svg", omitsize=True, light="#fff")
    assert code.content == expected.getvalue()
    # The next start may have another address.
    assert "no-cache" in code.headers["Cache-Control"]
    return path


def check_cookies(browser, url, username):
    assert sign_up(browser, username, "https://elsewhere.example").status_code == 403
    reply = sign_up(browser, username, url)
    assert (reply.status_code, reply.headers["Location"]) == (302, "/droids/")
    assert "sessionid" in browser.cookies and all(cookie.secure for cookie in browser.cookies.jar)
    assert username in browser.get("/accounts/").text


def check_rate_limits(browser, neighbour):
    """Checks that a visitor meets their own limit, whatever they claim to be, and that nobody else does."""
    # A window may end on the way.
    for sent in range(2 * DOWNLOADS_ALLOWED + 1):
        claims = dict.fromkeys(["X-Forwarded-For", "X-Real-IP", "CF-Connecting-IP"], f"203.0.113.{sent}")
        if (status := browser.get("/accounts/download/", headers=claims).status_code) == 429:
            break
    assert status == 429 and sent >= DOWNLOADS_ALLOWED
    assert neighbour.get("/accounts/download/").status_code < 429
