"""People using a campaign through its pages. Each takes Django's test client or a `Visitor`."""

import html
import re

from tests.support.forms import Tab

PASSWORD = "tin-can-opera-77"


def sign_up(client, username, email=""):
    client.get("/accounts/signup/")
    response = client.post("/accounts/signup/", {"username": username, "email": email, "password1": PASSWORD})
    assert response.status_code == 302
    return client


def sign_in(client, username, password=PASSWORD):
    client.get("/accounts/login/")
    return client.post("/accounts/login/", {"login": username, "password": password})


def secret_link(response, field):
    """As its path and its key."""
    address = html.unescape(re.search(rf'id="{field}" readonly value="([^"]+)"', response.content.decode())[1])
    path, _, key = address.partition("#")
    return "/" + path.split("/", 3)[3], key


class Table:
    """One campaign. `url` is its address, and `gm` the client that started it."""

    def __init__(self, gm, name="Outer Run", budget="", systems=("d20",)):
        self.gm = gm
        fields = {"name": name, "gm_name": "Referee", "system_slugs": list(systems)}
        fields |= {"budget": budget, "budget_2": budget}
        self.id = gm.post("/campaigns/new/", fields)["Location"].split("/")[2]
        self.url = f"/c/{self.id}/"

    @property
    def invite(self):
        return secret_link(self.gm.get(f"{self.url}members/"), "invite-link")

    def join(self, client, name):
        path, key = self.invite
        client.get(path)
        assert client.post(path, {"key": key, "name": name}).status_code == 302
        return client

    def change_member(self, name, do, **fields):
        page = self.gm.get(f"{self.url}members/").content.decode()
        address = re.search(rf'<h2><bdi>{name}</bdi></h2>.*?action="([^"]+)"', page, re.DOTALL)[1]
        return self.gm.post(address, {"do": do, **fields})

    def set_rules(self, system="d20", **rules):
        tab = Tab(self.gm, f"{self.url}rules/{system}/")
        assert tab.hold(tab.state | rules).save() == self.id

    def builder(self, client, system="d20"):
        return Tab(client, f"/build/{system}/?campaign={self.id}")

    def build(self, client, system="d20", name="Mule", **design):
        tab = self.builder(client, system)
        return tab.hold(tab.state | {"name": name, "design": design}).save()

    def submit(self, client, droid, note=""):
        """The review's address."""
        base = client.get(f"/api/v1/droids/{droid}").json()["revision"]
        response = client.post(f"{self.url}droids/{droid}/submit/", {"base": base, "note": note})
        assert response.status_code == 302
        return response["Location"]

    def decide(self, review, decision="approved", text=""):
        response = self.gm.post(f"{review}decide/", {"decision": decision, "text": text})
        assert response.status_code == 302


def edit(client, droid, design=None, **document):
    """Changes those keys in the builder, and saves."""
    tab = Tab(client, f"/d/{droid}/edit/")
    assert tab.hold(tab.state | document | {"design": tab.state["design"] | (design or {})}).save() == droid


def newest(client, droid):
    return client.get(f"/api/v1/droids/{droid}").json()


class LoadedDice:
    """Proficiency shows Triumph and Challenge Despair; Ability shows two successes and Difficulty one threat."""

    def randrange(self, stop):
        return 11 if stop == 12 else 3
