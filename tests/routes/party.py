from droidforge.garages.models import Garage
from tests.routes import GMS_WRITE, MEMBERS_READ, MEMBERS_WRITE, Write

OWNER_WRITES = 404, 302, 404, 404, 404


def taken_out(world):
    world.player.post(world.address("detach-garage"))


def as_read(world):
    garage = Garage.objects.get(id=world.ids["garage_id"])
    return {"figures": garage.system.crafting.typed_figures(garage.crafter)}


PAYMENT = {"to": "party", "amount": "100", "currency": "cr", "reason": "Salvage", "do": "pay"}
ROUTES = [
    ("campaign-money", None, MEMBERS_READ),
    ("pay-party", PAYMENT, GMS_WRITE, Write("party")),
    ("pay-party", PAYMENT | {"to": "{member_id}", "do": "charge"}, GMS_WRITE, Write("one")),
    ("cancel-payment", {}, GMS_WRITE, Write()),
    ("money-settings", {"funds_1": "500", "sell_percent": "25", "review_purchases": "True"}, GMS_WRITE),
    ("start-garage", {"system": "d20"}, MEMBERS_WRITE, Write(by="fellow")),
    ("attach-garage", {}, OWNER_WRITES, Write(prepare=taken_out)),
    ("detach-garage", {}, OWNER_WRITES, Write()),
    ("approve-crafter", {"figures": "none"}, GMS_WRITE, Write(prepare=as_read)),
]
