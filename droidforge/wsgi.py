import os

from django.core.wsgi import get_wsgi_application
from django.db import connections

from rules.registry import SYSTEMS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "droidforge.settings")
application = get_wsgi_application()

# Read the rulebooks now, so that building never waits for the database, and works while it is down.
for _system in SYSTEMS.values():
    _ = _system.book
connections.close_all()
