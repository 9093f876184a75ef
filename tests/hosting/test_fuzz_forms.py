"""Every route in the URL map gets its own forms back with odd values in them, and never answers with a 500."""

import re
from collections import defaultdict
from contextlib import contextmanager, suppress
from copy import deepcopy
from html.parser import HTMLParser
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import pytest
from django.db import transaction
from django.test import Client, override_settings
from django.urls import NoReverseMatch, URLResolver, get_resolver, resolve, reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.campaigns import LoadedDice
from tests.support.community import populate
from tests.support.forms import Markup
from tests.support.server import CHECKOUT

ODD = [
    *["", " ", "0", "1", "2", "-1", "1.5", "2,5", "1e999", "NaN", "²", "٣", str(2**31), str(2**63), "9" * 5000],
    *["\0", "a\0b", "\r\n", "\u202e", "🤖" * 101, "x" * 10_001, "%", "../", "//", "<b>'\"{{"],
    *["null", "[]", "{}", "[[]]", '"\\ud800"', "[" * 5000, '{"system": "d20"}', '[["set", "design", 1]]'],
]
FILLER = "Plain-words-42"
# Views also read names that no page offers at the moment.
READ_BY_NAME = re.compile(r'(?:GET|POST|post)(?:\.get\(|\.getlist\(|\[)"([\w-]+)"|"([\w-]+)" in request\.(?:GET|POST)')
NAMES = sorted(
    {
        "".join(found)
        for path in (CHECKOUT / "droidforge").rglob("*.py")
        for found in READ_BY_NAME.findall(path.read_text("utf-8"))
    }
)


def routes(resolver=None):
    for pattern in (resolver or get_resolver()).url_patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        # The API and the admin have tests of their own.
        elif pattern.namespace not in ("api", "admin"):
            yield from routes(pattern)


class Use(NamedTuple):
    """A request that a page offered to someone."""

    browser: Client
    method: str
    address: str
    fields: dict


class Offered(HTMLParser):
    """A page's links, and each of its forms once for each kind of button."""

    def __init__(self, browser, address, html):
        super().__init__()
        self.browser, self.address, self.uses = browser, address, []
        self.feed(html)
        for form in re.findall(r"<form\b.*?</form>", html, re.DOTALL):
            markup, opening = Markup(form), form.partition(">")[0]
            method = "POST" if 'method="post"' in opening else "GET"
            fields = {name: values for name, values in markup.fields.items() if name != "csrfmiddlewaretoken"}
            actions = re.findall(r'action="([^"]*)"', opening)
            if "data-live" in opening:
                actions += re.findall(r'hx-post="([^"]*)"', form)
            else:
                # Filled in, a form gets past "this field is required".
                fields |= {name: [FILLER] for name, values in fields.items() if values == [""] and name != "email"}
            for action in dict.fromkeys(actions) or [""]:
                for button in markup.buttons[:: len(markup.buttons) // 8 + 1] or [{}]:
                    pressed = {button["name"]: [button.get("value") or ""]} if "name" in button else {}
                    self.add(method, button.get("formaction", action), fields | pressed)

    def handle_starttag(self, tag, attrs):
        if tag == "a":
            self.add("GET", dict(attrs).get("href", ""), {})

    def add(self, method, target, fields):
        url = urlsplit(urljoin(self.address, target))
        if not url.netloc:
            self.uses.append(Use(self.browser, method, url.path, parse_qs(url.query) | fields))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def send(use, headers=None):
    """Leaves the site and the browser as they were."""
    client, encoded = Client(headers=headers), urlencode(use.fields, doseq=True)
    client.cookies = deepcopy(use.browser.cookies)
    with undone():
        if use.method == "GET":
            return client.get(f"{use.address}?{encoded}")
        return client.post(use.address, encoded, "application/x-www-form-urlencoded")


def crawl(browser, starts):
    """Opens a few pages of each kind. Returns all that they offer, by route."""
    waiting, found, opened = [Use(browser, "GET", start, {}) for start in starts], defaultdict(list), defaultdict(set)
    for use in waiting:
        match = resolve(use.address)
        if use in found[match.url_name]:
            continue
        found[match.url_name].append(use)
        kind = opened[match.url_name, match.kwargs.get("slug"), *use.fields]
        if use.method == "GET" and len(kind) < 3 and use.address not in kind:
            kind.add(use.address)
            response = send(use)
            assert response.status_code < 500
            if response.status_code == 302:
                waiting += Offered(browser, use.address, f'<a href="{response["Location"]}">').uses
            elif response.get("Content-Type", "").startswith("text/html"):
                waiting += Offered(browser, use.address, response.text).uses
    return found


@pytest.fixture(scope="module")
def offered(django_db_blocker):
    """By route, for a GM, a player and a stranger."""
    loaded_dice = patch("droidforge.builder.views.rolls.SystemRandom", LoadedDice)
    with django_db_blocker.unblock(), undone(), loaded_dice, override_settings(MAIL_CONFIGURED=True):
        gm, player, stranger = browsers = Client(), Client(), Client()
        made = populate(gm, player)
        links = [made.invite, made.recovery_link, *made.edit_links.values()]
        starts = ["/", "/campaigns/", "/accounts/", made.pending_review, *(f"/d/{droid}/" for droid in made.edit_links)]
        uses = defaultdict(list)
        for browser in browsers:
            for name, found in crawl(browser, [*starts, *(link.partition("#")[0] for link in links)]).items():
                uses[name] += found
        for address, key in (link.split("#") for link in links):
            uses[resolve(address).url_name].insert(0, Use(stranger, "POST", address, {"key": [key], "name": ["New"]}))
        _add_unoffered(uses, browsers)
        yield uses


def _add_unoffered(uses, browsers):
    """A route that no page led to gets the ids that other routes had, and the fields of the builders' forms."""
    known = defaultdict(list)
    for use in [use for found in uses.values() for use in found]:
        for name, value in resolve(use.address).kwargs.items():
            if value not in known[name]:
                known[name].append(value)
    forms = {resolve(use.address).kwargs["slug"]: use.fields for use in uses["save"]}
    for name in set(routes()) - set(uses):
        [(_, parameters), *_], *_ = get_resolver().reverse_dict[name]
        for turn in range(4):
            kwargs = {each: (known[each] or ["1"])[turn % len(known[each] or "1")] for each in parameters}
            address, fields = reverse(name, kwargs=kwargs), forms.get(kwargs.get("slug"), {})
            uses[name] += [Use(who, method, address, fields) for who in browsers for method in ("GET", "POST")]


@st.composite
def tampered(draw, uses):
    # A route that has a form is mostly posted to.
    forms = [use for use in uses if use.method == "POST"] or uses
    use = draw(st.one_of([st.sampled_from(each) for each in (forms, forms[::-1], uses)]))
    text = st.sampled_from(ODD) | st.text(st.characters(exclude_categories=["Cs"]), max_size=30)
    name = st.sampled_from(list(use.fields) or NAMES) | st.sampled_from(NAMES)
    use = use._replace(fields=use.fields | draw(st.dictionaries(name, st.lists(text, max_size=2), max_size=3)))
    match = resolve(use.address)
    if match.kwargs and draw(st.integers(0, 9)) == 9:
        changed = match.kwargs | {draw(st.sampled_from(list(match.kwargs))): draw(text)}
        with suppress(NoReverseMatch, ValueError):
            use = use._replace(address=reverse(match.url_name, kwargs=changed))
    return use


@pytest.mark.exhaustive
@pytest.mark.parametrize("route", dict.fromkeys(routes()))
def test_no_input_is_a_server_error(offered, route):
    @settings(max_examples=20)
    @given(tampered(offered[route]), st.sampled_from([{}, {"HX-Request": "true"}]))
    def check(use, headers):
        assert send(use, headers).status_code < 500

    check()


@pytest.mark.exhaustive
@pytest.mark.parametrize("route", dict.fromkeys(routes()))
def test_no_odd_value_in_any_one_field_is_a_server_error(offered, route):
    """What a random draw might miss, for all but the builders' forms, whose fields are checked as declared."""
    tried = set()
    for use in offered[route]:
        for name in (name for name in use.fields if "." not in name and (use.method, name) not in tried):
            tried.add((use.method, name))
            for value in ("", "\0", "²", str(2**63), "x" * 10_001):
                assert send(use._replace(fields=use.fields | {name: value})).status_code < 500, (name, value[:20])
