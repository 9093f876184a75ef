"""Random runs of builds, refits, sales, undos, restores and repeats, against a plain model of the purse."""

import re
from dataclasses import dataclass, field
from random import Random

import pytest

from droidforge.sheets.saving import create_droid
from rules.registry import SYSTEMS, parse
from tests.support.forms import Tab
from tests.support.garages import amounts, armed, new_garage, revised

pytestmark = pytest.mark.django_db

PRICES = {"Prod": 50, "Lamp": 7, "Winch": 900, "Saw": 310}
STOCK_PRICE = 1000
STEPS = 50


def worth(names):
    return sum(PRICES[name] for name in names)


@dataclass(eq=False)
class ModelDroid:
    id: str
    # The weapons of each revision.
    history: list
    # Each payment that stands, as its entry and the weapons that it paid for.
    paid: list = field(default_factory=list)
    place: str = "outside"

    @property
    def state(self):
        if not self.paid:
            return "A plan"
        return "Paid for" if self.paid[-1][1] == self.history[-1] else "Changes not paid for"


@dataclass(eq=False)
class ModelEntry:
    kind: str
    amount: int
    droid: ModelDroid | None = None
    sale: "ModelEntry | None" = None
    taken_back: bool = False


class Run:
    """Does each thing through the site, and again on the model."""

    def __init__(self, client, slug, seed):
        self.client, self.slug, self.random = client, slug, Random(seed)
        self.garage = new_garage(client, slug)
        self.url = self.garage.get_absolute_url()
        self.droids, self.entries, self.sent = [], [], []

    def post(self, address, data, replay_later=True):
        """The first reply may be lost, so that the post is sent again."""
        for _ in range(self.random.choice([1, 2])):
            assert self.client.post(self.url + address, data).status_code == 302
        if replay_later:
            self.sent.append((self.url + address, data))

    def enter(self, *details):
        self.entries.append(ModelEntry(*details))
        return self.entries[-1]

    def pick(self, fits):
        return self.random.choice([each for each in self.droids if fits(each)] or [None])

    def weapons(self):
        return frozenset(self.random.sample(sorted(PRICES), self.random.randint(0, 3)))

    def document(self, names):
        return armed(self.slug, *((name, PRICES[name]) for name in sorted(names)), price=STOCK_PRICE)

    def add(self):
        droid = self.pick(lambda each: each.place == "outside")
        if droid is None:
            names = self.weapons()
            droid = ModelDroid(create_droid(parse(self.document(names)), self.garage.owner, "token").droid_id, [names])
            self.droids.append(droid)
        state = self.random.choice(["plan", "plan", "paid"])
        self.post("add/", {"droid": droid.id, "state": state}, replay_later=False)
        droid.place = "garage"
        if state == "paid" and not droid.paid:
            droid.paid.append((self.enter("build", 0, droid), droid.history[-1]))

    def edit(self):
        if droid := self.pick(lambda each: True):
            droid.history.append(self.weapons())
            revised(droid.id, self.document(droid.history[-1]))

    def refit_in_the_builder(self):
        droid, now = self.pick(lambda each: each.place == "garage"), self.weapons()
        before = droid.paid[-1][1] if droid and droid.paid else frozenset()
        if droid is None or now in (before, droid.history[-1]):
            return
        price, sale = worth(now - before) + (0 if droid.paid else STOCK_PRICE), 25 if before - now else 0
        tab = Tab(self.client, f"/d/{droid.id}/edit/").hold(self.document(now))
        for _ in range(self.random.choice([1, 2])):
            assert tab.save(settle="paid", due=price, sale=sale) == droid.id
        droid.history.append(now)
        self.record_payment(droid, -price, sale)

    def record_payment(self, droid, amount, sale):
        entry = self.enter("refit" if droid.paid else "build", amount, droid)
        entry.sale = self.enter("sale", sale) if sale else None
        droid.paid.append((entry, droid.history[-1]))

    def restore(self):
        if droid := self.pick(lambda each: len(set(each.history)) > 1):
            older = [at for at, names in enumerate(droid.history) if names != droid.history[-1]]
            at = self.random.choice(older)
            assert (
                self.client.post(f"/d/{droid.id}/r/{at + 1}/restore/", {"base": len(droid.history)}).status_code == 302
            )
            droid.history.append(droid.history[at])

    def settle(self):
        droid = self.pick(lambda each: each.place == "garage" and each.state != "Paid for")
        if droid is None:
            return
        now, before = droid.history[-1], droid.paid[-1][1] if droid.paid else frozenset()
        how = self.random.choice(["paid", "paid", "paid", "gift", "correction" if droid.paid else "paid"])
        sale = self.random.choice([0, 25]) if before - now and how != "correction" else 0
        page = self.client.get(f"{self.url}droids/{droid.id}/").text
        hidden = dict(re.findall(r'name="(number|mark)" value="([^"]+)"', page))
        self.post(f"droids/{droid.id}/", hidden | {"settlement": how, "sale_price": sale or ""})
        price = worth(now - before) + (0 if droid.paid else STOCK_PRICE)
        self.record_payment(droid, -price if how == "paid" else 0, sale)

    def sell(self):
        if droid := self.pick(lambda each: each.place == "garage" and each.paid):
            self.post(f"droids/{droid.id}/sell/", {"price": "400", "token": f"t{len(self.sent)}"})
            self.enter("sale", 400, droid)
            droid.place = "sold"

    def remove(self):
        if droid := self.pick(lambda each: each.place == "garage"):
            self.post(f"droids/{droid.id}/remove/", {}, replay_later=False)
            droid.place = "outside"

    def type_in(self):
        kind, number = self.random.choice(["income", "expense"]), self.random.choice([5, 1200])
        self.post("entries/", {"kind": kind, "amount": f"{number:,}", "token": f"t{len(self.sent)}"})
        self.enter(kind, number if kind == "income" else -number)

    def take_back(self):
        if not self.entries:
            return
        at = self.random.randrange(max(len(self.entries) - 6, 0), len(self.entries))
        entry, droid = self.entries[at], self.entries[at].droid
        allowed = entry.kind != "reversal" and not entry.taken_back
        if allowed and entry.kind in ("build", "refit"):
            allowed = droid.place == "garage" and droid.paid[-1][0] is entry
        self.post(f"entries/{self.garage.entries.order_by('pk')[at].pk}/take-back/", {}, replay_later=allowed)
        if not allowed:
            return
        for each in filter(lambda each: each and not each.taken_back, [entry, entry.sale]):
            each.taken_back = True
            self.enter("reversal", -each.amount)
        if droid and entry.kind == "sale":
            droid.place = "garage"
        elif droid:
            droid.paid.pop()

    def replay(self):
        """A request from long ago arrives again."""
        if self.sent:
            assert self.client.post(*self.random.choice(self.sent)).status_code < 500

    def check_page(self):
        page = self.client.get(self.url)
        shown = re.search(r'id="balance">([^<]+)<', page.text)[1].replace("−", "-")
        assert int(re.sub(r"[^\d-]", "", shown)) == sum(entry.amount for entry in self.entries)
        states = {row["id"]: row["state"].partition(":")[0] for row in page.context["droids"]}
        assert states == {droid.id: droid.state for droid in self.droids if droid.place == "garage"}


@pytest.mark.parametrize(("seed", "slug"), list(enumerate(SYSTEMS)))
def test_the_purse_equals_a_plain_models_after_any_run(client, seed, slug):
    run = Run(client, slug, seed)
    weights = {run.add: 2, run.edit: 4, run.restore: 2, run.settle: 7, run.sell: 1, run.remove: 0.5}
    weights |= {run.type_in: 1, run.take_back: 3, run.replay: 3, run.refit_in_the_builder: 1.5}
    run.add()
    for step, action in enumerate(run.random.choices(list(weights), list(weights.values()), k=STEPS), 1):
        action()
        assert amounts(run.garage) == [(entry.kind, entry.amount) for entry in run.entries], (step, action.__name__)
        if step % 10 == 0:
            run.check_page()
    assert {"build", "refit", "sale", "reversal"} <= {entry.kind for entry in run.entries}
