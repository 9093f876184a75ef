import logging

import pytest
from django.test import Client

from droidforge.hosting.logs import Formatter
from tests.support.forms import save_droid
from tests.support.server import eventually
from tests.support.visitors import Visitor


def test_refusals_are_logged_by_route_and_never_by_address(site):
    visitor = Visitor(site)
    created = visitor.create({"system": "d20"}).json()
    droid, key = created["id"], created["edit_key"]
    assert visitor.get(f"/d/{droid}/edit/").status_code == 403
    assert visitor.post(f"/d/{droid}/key/", {"key": key}).status_code == 403
    assert visitor.revise(created, 7, {"system": "d20"}).status_code == 409
    assert visitor.get(f"/d/{droid}/key/%23{key}").status_code == 404
    log = eventually(lambda: "no known route" in site.log.read_text() and site.log.read_text())
    assert "Conflict: PUT /api/v1/droids/<id>" in log
    assert droid not in log
    assert key not in log


@pytest.mark.django_db
def test_a_traceback_repeats_no_secret(monkeypatch, caplog, settings):
    client = Client(raise_request_exception=False)
    droid = save_droid(client)
    secrets = [droid, "a posted edit key", client.cookies["droidforge"].value, settings.SECRET_KEY]

    def fail(*arguments):
        raise ValueError(f"Cannot use {secrets}")

    monkeypatch.setattr("droidforge.accounts.keys.SecretLink.opens_with", fail)
    assert client.post(f"/d/{droid}/key/", {"key": secrets[1]}).status_code == 500
    line = Formatter().format(next(record for record in caplog.records if record.levelno == logging.ERROR))
    assert "ValueError: Cannot use ['[hidden]', '[hidden]', '[hidden]', '[hidden]']" in line
    assert droid not in line
