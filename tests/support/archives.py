"""Large downloads, and their import on a real server."""

import json
import time

from tests.support.forms import text_of


def many_droids(droids, revisions=10):
    revision = {"saved": "2026-01-01T00:00:00Z", "document": {"system": "d20"}}
    history = [{"revision": number + 1} | revision for number in range(revisions)]
    rows = [{"id": f"droid{number}", "revisions": history} for number in range(droids)]
    return json.dumps({"droids": rows}, separators=(",", ":")).encode()


def upload(visitor, content):
    visitor.get("/import/")
    token = {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}
    return visitor.request("POST", "/import/", data=token, files={"file": content})


def when_imported(visitor, seconds=900):
    """The text of the Import page, once nothing is running."""
    deadline = time.monotonic() + seconds
    while "<progress" in visitor.get("/import/progress/").raise_for_status().text:
        assert time.monotonic() < deadline, "The import never ended."
        # As often as the page asks.
        time.sleep(1)
    return text_of(visitor.get("/import/"))


def import_whole(visitor, content):
    upload(visitor, content)
    return when_imported(visitor)
