"""Visits a real server with the calls of Django's test client, so that `Tab` and its kin work on either."""

from itertools import cycle

import httpx

# Shared, since making one for each of fifty visitors takes seconds.
TLS = httpx.create_ssl_context()


class Reply(httpx.Response):
    def __contains__(self, header):
        return header in self.headers

    def __getitem__(self, header):
        return self.headers[header]

    def get(self, header, default=None):
        return self.headers.get(header, default)


class Visitor:
    """One browser. Given several servers, it takes them in turn, as a load balancer would."""

    def __init__(self, *servers, **headers):
        self.http = httpx.Client(timeout=120, headers=headers, verify=TLS, trust_env=False)
        self.move_to(*servers)

    def move_to(self, *servers):
        self._urls = cycle([server.url for server in servers])

    def request(self, method, address, **options):
        reply = self.http.request(method, next(self._urls) + address, **options)
        reply.__class__ = Reply
        return reply

    def get(self, address, headers=None):
        return self.request("GET", address, headers=headers)

    def post(self, address, data=None, headers=None):
        token = {"csrfmiddlewaretoken": self.http.cookies.get("csrftoken", "")}
        return self.request("POST", address, data=(data or {}) | token, headers=headers)

    def create(self, document):
        return self.request("POST", "/api/v1/droids", json=document)

    def revise(self, created, base, document):
        body, key = {"base_revision": base, "document": document}, {"Authorization": f"Bearer {created['edit_key']}"}
        return self.request("PUT", f"/api/v1/droids/{created['id']}", json=body, headers=key)

    def read(self, droid_id, revision=None):
        query = f"?revision={revision}" if revision else ""
        return self.get(f"/api/v1/droids/{droid_id}{query}").raise_for_status().json()
