from tests.routes import OPEN

# Without the key nobody may post, whatever their role. tests/host_page posts with it.
ROUTES = [("host-page", None, OPEN), ("host-backup", None, (405, 405, 405, 405, 405))]
