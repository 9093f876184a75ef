"""The site's own settings, kept away from the user's data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["DROIDFORGE_DATA_DIR"] = tempfile.mkdtemp(prefix="droidforge-tests-")
atexit.register(shutil.rmtree, os.environ["DROIDFORGE_DATA_DIR"], ignore_errors=True)
os.environ.update(DROIDFORGE_RATE_LIMITS="off", DROIDFORGE_URL="", DROIDFORGE_EMAIL_URL="")
# Playwright keeps an event loop running in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from droidforge.settings import *  # noqa: F403
from droidforge.settings import DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use: a database in memory locks differently when threads race.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "tests.sqlite3"}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_droidforge_{os.getpid()}"}
# With no host, a post opens no socket. Tests of delivery name their own stand-in.
DISCORD, DISCORD_API = True, ""
# Otherwise every new Client would first list all the static files.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
