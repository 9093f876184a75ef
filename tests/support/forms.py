"""Uses a live form as a browser would, through Django's test client."""

import json
import re
from html.parser import HTMLParser

from droidforge.builder.form.row_names import RowNames
from rules.schema.row_ids import without_ids

CARRIED = ("state", "rows", "refused", "opened")


class Markup(HTMLParser):
    """What a page's live form would post, its buttons, and the page's text."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.buttons, self.form = {}, [], {}
        self._words, self._select, self._textarea, self._button = [], None, None, None
        self.feed(html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form" and "data-live" in attrs:
            self.form = attrs | {"data-live": attrs["hx-post"]}
        elif attrs.get("hx-trigger") == "roll":
            self.form["data-roll"] = attrs["hx-post"]
        elif tag == "input" and name:
            if attrs.get("type") not in ("checkbox", "radio"):
                self.fields.setdefault(name, []).append(value)
            elif "checked" in attrs:
                self.fields.setdefault(name, []).append(attrs.get("value", "on"))
        elif tag == "select":
            self._select = name
        elif tag == "option" and "selected" in attrs:
            self.fields[self._select] = [value]
        elif tag == "textarea":
            self._textarea, self.fields[name] = name, [""]
        elif tag == "button":
            self._button = {**attrs, "text": attrs.get("aria-label", "")}
            self.buttons.append(self._button)

    def handle_endtag(self, tag):
        if tag == "textarea":
            # Browsers drop the first newline, and post the rest as CRLF.
            self.fields[self._textarea][0] = self.fields[self._textarea][0].removeprefix("\n").replace("\n", "\r\n")
            self._textarea = None
        elif tag == "button" and self._button:
            self._button["text"] = " ".join(self._button["text"].split())
            self._button = None

    def handle_data(self, data):
        self._words.append(data)
        if self._textarea:
            self.fields[self._textarea][0] += data
        if self._button:
            self._button["text"] += data


def text_of(response):
    return Markup(response.content.decode()).text


class Tab:
    """One open builder."""

    def __init__(self, client, address):
        self.client = client
        response = client.get(address)
        assert response.status_code == 200
        self.html = response.content.decode()
        self.page = Markup(self.html)
        self.form = self.page.form
        self.fixed = {name: self.page.fields.get(name, [""]) for name in ("nonce", "terms", "garage", "droid", "base")}
        if "copy_of" in self.page.fields:
            self.fixed["copy_of"] = self.page.fields["copy_of"]

    @property
    def state(self):
        """The Document in the form, less its rows' ids."""
        return without_ids(self.data)

    @property
    def data(self):
        return json.loads(self.page.fields["state"][0])

    @property
    def cost(self):
        """The total that the page shows."""
        return int(re.search(r'id="total-cost">([^<]+)<', self.html)[1].replace(",", "").replace("−", "-"))

    @property
    def carried(self):
        return {name: self.page.fields[name] for name in CARRIED if name in self.page.fields} | self.fixed

    def named(self, path):
        """A field's name, given its path. A test may count rows, where the page names them."""
        names = RowNames(self.data, json.loads(self.page.fields.get("rows", ["{}"])[0]))
        return names.name_of(path)

    def post(self, address, fields):
        response = self.client.post(address, self.carried | fields, headers={"HX-Request": "true"})
        if response.status_code == 200 and "HX-Redirect" not in response:
            self.html = response.content.decode()
            self.page = Markup(self.html)
            self.fixed["garage"] = self.page.fields.get("garage", self.fixed["garage"])
        return response

    def type(self, fields):
        """Types into fields that are given by path."""
        return self.send({self.named(path): value for path, value in fields.items()})

    def send(self, fields):
        """Posts fields by name, as a browser does."""
        assert self.post(self.form["data-live"], fields).status_code == 200
        return self

    def hold(self, document):
        """Takes another Document without drawing it, which is enough for a Save."""
        self.page.fields = {"state": [json.dumps(document)]}
        return self

    def load(self, document):
        return self.hold(document).type({})

    def press(self, label):
        button = next(each for each in self.page.buttons if each["text"].strip().startswith(label) and "name" in each)
        if button["name"] == "roll":
            return self.roll(button["value"])
        return self.send({button["name"]: button["value"]})

    def open(self, picker):
        """Opens a picker, which is named "<region>:<name>". It stays open."""
        self.fixed["pickers"] = [" ".join([*self.fixed.get("pickers", []), picker])]
        return self.send({})

    def roll(self, what):
        response = self.post(self.form["data-roll"], {"roll": what})
        assert response.status_code == 200
        if saved := json.loads(response.headers.get("DroidForge-Saved", "null")):
            self.fixed |= {"droid": [saved["droid"]], "base": [str(saved["base"])]}
        return self

    def save(self, mode="", **fields):
        """The id at the end of the address that the browser is sent to, or None if the save was refused."""
        response = self.post(self.form["action"], {"save": mode} | fields)
        assert response.status_code == 200
        return response["HX-Redirect"].split("/")[2] if "HX-Redirect" in response else None

    def pay(self, label="Pay", **fields):
        """Presses a button that saves and settles, and gives what `save` does."""
        button = [each for each in self.page.buttons if each["text"].startswith(label) and "data-settle" in each][-1]
        return self.save(button.get("value", ""), settle=button["data-settle"], due=button["data-due"], **fields)


def save_droid(client, system="d20", **fields):
    """Builds and saves one. `design__size="large"` types into `design.size`."""
    return Tab(client, f"/build/{system}/").type({k.replace("__", "."): v for k, v in fields.items()}).save()
