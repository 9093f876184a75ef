from tests.routes import EDITOR_READS, OPEN, STORES_NOTHING, Write

STATE = {"state": '{"system": "ffg"}'}
IN_THE_CAMPAIGN = "/build/ffg/?campaign={campaign_id}"

ROUTES = [
    ("build", None, OPEN),
    ("build", STATE, OPEN, STORES_NOTHING),
    ("edit", None, EDITOR_READS),
    # Naming the player's droid in the form saves nothing for anyone else: the builder answers with an offer to copy.
    (
        "save",
        STATE | {"droid": "{droid_id}", "base": 2},
        (200, 302, 200, 200, 200),
        Write("a revision", by="player", page="/d/{droid_id}/edit/"),
        Write("a first droid", by="stranger", prepare=lambda world: STATE),
        Write("into a campaign", by="fellow", prepare=lambda world: STATE, page=IN_THE_CAMPAIGN),
    ),
    ("roll", STATE | {"roll": "construction 0"}, OPEN, Write(by="fellow", page=IN_THE_CAMPAIGN)),
]
