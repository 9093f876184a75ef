from tests.routes import OPEN

ROUTES = [(name, None, OPEN) for name in ("picture", "token", "revision-picture", "revision-token")]
