"""A live update sends only what the browser lacks."""

import re

from tests.support.forms import Tab


def regions(html):
    return dict(re.findall(r'id="region-([\w-]+)" data-mark="[^"]*"( data-prices)?', html))


def test_a_region_is_sent_whole_as_prices_alone_or_not_at_all(client):
    tab = Tab(client, "/build/drone/").type({})
    drawn = " ".join(re.findall(r'data-mark="([^"]+)"', tab.html))
    tab.type({"design.size": "small", "drawn": drawn})
    sent = regions(tab.html)
    assert (sent["size"], sent["drives"]) == ("", " data-prices")
    assert "notes" not in sent
    # 200, 20 and 2, each × 2 × 4².
    assert "data-prices><b>+6,400</b><b>+640</b><b>+64</b></div>" in tab.html


def test_text_that_looks_like_a_gap_stays_text(client):
    name = "<gap 0> {0} <gap 99>"
    tab = Tab(client, "/build/drone/").press("Your own item").type({"design.custom_items.0.name": name})
    assert tab.page.fields["design.custom_items.0.name"] == [name]
