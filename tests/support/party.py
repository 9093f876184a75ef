"""Using a campaign's Money page."""

from droidforge.accounts.keys import new_key
from droidforge.garages.models import Garage


def start_garage(table, client, system="d20"):
    address = client.post(f"{table.url}money/garages/", {"system": system})["Location"]
    return Garage.objects.get(id=address.split("/")[-2])


def pay(table, amount, to="party", do="pay", **fields):
    sent = {"to": to, "amount": amount, "do": do, "currency": "cr", "reason": "Salvage", "nonce": new_key()}
    return table.gm.post(f"{table.url}money/pay/", sent | fields)


def set_money(table, **fields):
    return table.gm.post(f"{table.url}money/settings/", {"sell_percent": "50", "review_purchases": "False"} | fields)
