from pathlib import Path

from tests.routes import GMS_READ, GMS_WRITE, MEMBERS_READ, STORES_NOTHING, Write
from tests.support.droids import save
from tests.support.shop import priced

LISTING = "/c/{campaign_id}/shop/{listing_id}/"
PLAYERS_WRITE = 403, 302, 302, 404, 404
GENERATED = {"kind": "d20", "count": 1}
STAT_BLOCK = {"text": (Path(__file__).parents[1] / "reading/samples/ffg-book.txt").read_text()}


def with_prices(name, choose):
    return Write("priced", prepare=lambda world: priced(world.gm.post(world.address(name), choose(world)), 900))


def withdrawn(world):
    world.gm.post(world.address("withdraw-listing"))


def edited(world):
    return {"price": 700, "version": world.gm.get(world.address("listing")).context["version"]}


ROUTES = [
    *[(name, None, MEMBERS_READ) for name in ["shop", "listing"]],
    *[(name, None, GMS_READ) for name in ["shop-add", "shop-add-generated", "shop-add-stat-block"]],
    # The first post only asks for prices.
    ("shop-add", {}, GMS_READ, with_prices("shop-add", lambda world: {"droids": [save(world.gm, "ffg")]})),
    ("shop-add-generated", GENERATED, GMS_READ, STORES_NOTHING, with_prices("shop-add-generated", lambda _: GENERATED)),
    ("shop-add-stat-block", STAT_BLOCK, GMS_READ, with_prices("shop-add-stat-block", lambda _: STAT_BLOCK)),
    (
        "buy-listing",
        {"offer": "500:1"},
        PLAYERS_WRITE,
        Write("with a garage", by="player", page=LISTING),
        Write("with no garage", by="fellow", page=LISTING),
    ),
    # With no version, the form comes back and says that the listing was edited.
    ("edit-listing", {"price": 700}, GMS_READ, Write(prepare=edited)),
    ("withdraw-listing", {}, GMS_WRITE),
    ("put-back-listing", {}, GMS_WRITE, Write(prepare=withdrawn)),
]
