import os

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.template.loader import render_to_string

from droidforge.hosting import environment
from droidforge.hosting.addresses import reach_of, use_public_address


@pytest.fixture
def variables(monkeypatch):
    monkeypatch.setattr(os, "environ", {"DROIDFORGE_URL": "https://old.example"})
    return os.environ


@pytest.mark.parametrize("typed", ["table.example", " HTTPS://Table.example/ ", "https://table.example:443"])
def test_a_tunnels_address_is_read_as_it_is_pasted(variables, typed):
    use_public_address(typed)
    assert environment.site_url() == "https://table.example"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "https://a.example/droids",
        "https://a.example |",
        "https://a.example:99999",
        "https://[1:]",
        "tcp://a.example",
    ],
)
def test_any_other_address_is_refused_by_the_flags_name(variables, typed):
    with pytest.raises(CommandError, match="--url must be like"):
        use_public_address(typed)


def test_the_address_that_a_tunnel_forwards_to_is_not_taken_for_the_public_one(variables):
    with pytest.raises(CommandError, match="works only on this computer"):
        use_public_address("http://localhost:8000")


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", ["localhost", "droids.localhost", "127.0.0.1", "127.8.0.1", "[::1]", "0.0.0.0"]),
        ("network", ["192.168.1.20", "10.0.0.5", "172.16.0.9", "100.64.0.1", "[fd00::1]", "laptop.local"]),
        ("anywhere", ["droids.example.org", "notlocalhost.example", "127.0.0.1.example.org", "172.32.0.1"]),
    ],
)
def test_how_far_an_address_reaches(reach, hosts):
    assert {reach_of(f"http://{host}:8000") for host in hosts} == {reach}


@pytest.mark.parametrize(
    ("site_url", "reach", "flags"),
    [
        ("", "computer", ["--lan", "--url"]),
        ("http://192.168.1.20:8000", "network", ["--url"]),
        ("https://droids.example.org", None, []),
    ],
)
def test_a_secret_link_says_how_far_it_reaches_and_how_to_change_that(rf, settings, site_url, reach, flags):
    settings.SITE_URL = site_url
    field = render_to_string("copy_field.html", {"request": rf.get("/", HTTP_HOST="127.0.0.1:8000"), "label": "Link"})
    assert f"works only on this {reach}" in field if reach else "works only" not in field
    assert [flag for flag in ("--lan", "--url") if flag in field] == flags


def test_the_databases_password_may_come_from_a_file(variables, tmp_path):
    file = tmp_path / "password"
    variables.update(DATABASE_URL="postgres://droidforge@db/droidforge", DROIDFORGE_DATABASE_PASSWORD_FILE=str(file))
    with pytest.raises(ImproperlyConfigured, match="DROIDFORGE_DATABASE_PASSWORD_FILE"):
        environment.database(tmp_path)
    file.write_text("p@ss/w:rd# \n")
    assert environment.database(tmp_path)["PASSWORD"] == "p@ss/w:rd# "
