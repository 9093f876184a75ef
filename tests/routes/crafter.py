from tests.routes import EDITOR_READS, EDITOR_WRITES

ROUTES = [
    ("garage-crafter", None, (404, 200, 404, 404, 404)),
    ("garage-crafter", {"mechanics": "4"}, (404, 302, 404, 404, 404)),
    ("garage-from-droid", None, EDITOR_READS),
    ("garage-from-droid", {"name": "Vex", "funds": "500"}, EDITOR_WRITES),
]
