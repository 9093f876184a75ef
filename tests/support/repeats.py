"""Sends one write as a poor network does, and says what came of it."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from html.parser import HTMLParser
from pathlib import PurePosixPath
from threading import Barrier, BrokenBarrierError
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from django.db import connection
from django.test import Client

from tests.routes import ROLES
from tests.support.campaigns import secret_link
from tests.support.world import browser_like, send

# What any request may touch without its being an effect.
BOOKKEEPING_APPS = {"sessions", "django_smart_ratelimit", "hosting"}
BOOKKEEPING_FIELDS = {"last_login"}


class Sending:
    """A write that is ready to go: the scene is set, and the sender has its form open."""

    def __init__(self, world, route, write):
        role = write.by or next(role for role, status in zip(ROLES, route.answers, strict=True) if status < 400)
        prepared = write.prepare(world) if write.prepare else None
        self.name, self.address, self.browser = route.name, world.address(route.name), getattr(world, role)
        self.headers = world.filled(write.headers or {})
        self.data = None if route.data is None else world.filled(route.data if prepared is None else prepared)
        if self.data is not None and not route.name.startswith("api:"):
            self.data = self._hidden_fields(write.page.format(**world.ids)) | self.data
        if "csrftoken" not in self.browser.cookies:
            self.browser.get("/import/")
        self.headers["X-CSRFToken"] = self.browser.cookies["csrftoken"].value

    def once(self):
        """Every sending starts from the cookies that the browser had before any reply."""
        browser = browser_like(self.browser, enforce_csrf_checks=True, raise_request_exception=False)
        reply = send(browser, self.name, self.address, self.data, self.headers)
        reply.client = browser_like(browser)
        return reply

    def twice_at_once(self):
        """Neither may lock or change a row until both have read all that they read beforehand."""
        both_ready = Barrier(2)

        def tap(_):
            waited = []

            def wait_before_first_write(execute, sql, *arguments):
                if not waited and (not sql.startswith("SELECT") or " UPDATE" in sql):
                    waited.append(True)
                    with suppress(BrokenBarrierError):
                        both_ready.wait(30)
                return execute(sql, *arguments)

            try:
                with connection.execute_wrapper(wait_before_first_write):
                    return self.once()
            finally:
                both_ready.abort()
                connection.close()

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(tap, range(2)))

    def _hidden_fields(self, page):
        above = [f"{parent}/".replace("//", "/") for parent in PurePosixPath(self.address).parents]
        for address in [page] if page else [self.address, *above]:
            forms = _Forms(address, self.browser.get(address).content.decode()).forms
            fitting = [fields for targets, fields in forms if self.address in targets]
            if fitting:
                # Of several forms for one address, the one that agrees with what is to be posted.
                return min(fitting, key=lambda form: sum(form.get(key, new) != new for key, new in self.data.items()))
        assert not page, f"{page} has no form for {self.address}."
        return {}


class _Forms(HTMLParser):
    """Each form that posts, as the addresses that it can go to and its hidden fields."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.forms, self._open = address, [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        if tag == "form" and attrs.get("method", "").lower() == "post":
            self._open = {self._path(attrs.get("action", ""))}, {}
            self.forms.append(self._open)
        if self._open:
            targets, fields = self._open
            targets |= {self._path(value) for name, value in attrs.items() if name != "href" and value.startswith("/")}
            if attrs.get("type") == "hidden" and "name" in attrs and "." not in attrs["name"]:
                fields[attrs["name"]] = attrs.get("value", "")

    def handle_endtag(self, tag):
        if tag == "form":
            self._open = None

    def _path(self, action):
        return urlsplit(urljoin(self.address, action)).path


class Change(NamedTuple):
    model: str
    # "added", "removed", or the name of a field.
    what: str
    row: object = None
    value: object = None


def changes(before, after):
    found = []
    for model in (model for model in before if model._meta.app_label not in BOOKKEEPING_APPS):
        old, new, name = before[model], after[model], model.__name__
        # A row that is deleted and made again just as it was is no change.
        added = Counter(_content(model, new[pk]) for pk in new.keys() - old.keys())
        removed = Counter(_content(model, old[pk]) for pk in old.keys() - new.keys())
        found += [Change(name, "added")] * (added - removed).total()
        found += [Change(name, "removed", content) for content in (removed - added).elements()]
        found += [
            # Keys, ids and times differ from one sending to the next, so only counts and flags keep their value.
            Change(name, field, pk, value if isinstance(value, int) and not field.endswith("_id") else None)
            for pk in old.keys() & new.keys()
            for field, value in new[pk].items()
            if value != old[pk][field] and field not in BOOKKEEPING_FIELDS and not _times(value, old[pk][field])
        ]
    return sorted(found, key=repr)


def _content(model, row):
    return repr([value for field, value in row.items() if field != model._meta.pk.attname and not _times(value)])


def _times(*values):
    return all(isinstance(value, datetime) for value in values)


def landing(reply):
    """The status and the url name of the page that the browser ends up on."""
    onward = reply.get("HX-Redirect") or (reply.url if reply.status_code == 302 else None)
    page = reply.client.get(urljoin(reply.request["PATH_INFO"], onward), follow=True) if onward else reply
    return page.status_code, page.resolver_match.view_name


def within_reach(browser):
    """How many droids and campaigns its lists hold, and whether it is shown a recovery link."""
    droids, campaigns = browser.get("/droids/"), browser.get("/campaigns/")
    return {
        "droids": len(set(re.findall(r'href="/d/([^/]+)/edit/', droids.text))),
        "campaigns": len(set(re.findall(r'href="/c/([^/]+)/', campaigns.text))),
        "recovery link": 'id="recovery-link"' in droids.text,
    }


def recovered(browser):
    """A new browser that has opened the recovery link which this one is shown."""
    path, key = secret_link(browser.get("/droids/"), "recovery-link")
    other = Client()
    other.post(path, {"key": key})
    return other
