from tests.routes import OPEN

ROUTES = [(name, None, OPEN) for name in ["manifest", "service-worker", "offline", "offline-droids"]]
