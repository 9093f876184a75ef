from tests.routes import OPEN, STORES_NOTHING

ROUTES = [
    *[(name, None, OPEN) for name in ["home", "ping", "healthz", "rules", "system-rules", "export-texts"]],
    *[(name, {}, OPEN, STORES_NOTHING) for name in ["ping", "healthz"]],
]
