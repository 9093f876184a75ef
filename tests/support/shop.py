"""A campaign's shop, used through its pages."""

from django.urls import reverse

from droidforge.garages.models import Listing


def priced(page, price=None, **texts):
    """What the page of prices would post, with this price and these texts typed for each droid."""
    fields = dict(page.context["form"].data.lists()) | {"token": page.context["token"]}
    fields.pop("csrfmiddlewaretoken", None)
    typed = texts | ({} if price is None else {"price": price})
    for _, row in page.context["rows"]:
        fields |= {field.html_name: typed.get(field.name, field.value()) for field in row}
    return fields


def put_on_sale(table, droid_id, price, **texts):
    """Gives the Listing."""
    address = reverse("shop-add", args=[table.id])
    page = table.gm.post(address, {"droids": [droid_id]})
    assert table.gm.post(address, priced(page, price, **texts)).status_code == 302
    return Listing.objects.get(campaign=table.id, droid=droid_id)


def open_offer(client, listing):
    """Opens the listing's page. Gives a function that taps Buy on it."""
    address = listing.get_absolute_url()
    offer = client.get(address).context["offer"]
    return lambda **fields: client.post(f"{address}buy/", {"offer": offer, **fields}, follow=True)
