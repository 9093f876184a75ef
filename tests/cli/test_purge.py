from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from droidforge.cli import main, purge
from droidforge.encounters.models import Encounter
from droidforge.garages.models import Garage
from droidforge.play.models import Unit
from droidforge.sheets.models import Droid, Revision
from tests.support.campaigns import Table, edit, sign_up
from tests.support.encounters import new_encounter
from tests.support.garages import built, new_garage
from tests.support.server import droidforge


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs the command in this process, on the tests' database."""
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr("django.setup", lambda: None)
    monkeypatch.setattr(purge, "BATCH", 2)

    def run(*arguments):
        capsys.readouterr()
        assert main(["purge", *arguments]) == 0
        return capsys.readouterr().out

    return run


def test_only_droids_deleted_long_ago_go_and_a_dry_run_changes_nothing(db, run):
    table = Table(sign_up(Client(), "referee"))
    player = table.join(Client(), "Pilot")
    live, recent, old, older, submitted = (table.build(player) for _ in range(5))
    # Submitting makes revision 2, and the edit revision 3.
    review = table.submit(player, submitted)
    edit(player, submitted, name="Later")
    for droid, days in {recent: 89, old: 91, older: 400, submitted: 91}.items():
        Droid.objects.filter(id=droid).update(deleted=timezone.now() - timedelta(days=days))

    said = "3 droids deleted more than 90 days ago, with 4 revisions.\nKept for GMs' records: 1 revision.\n"
    assert run("--dry-run") == f"Would purge {said}"
    assert Revision.objects.count() == 7
    assert run() == f"Purged {said}"
    assert set(Revision.objects.values_list("droid", "number")) == {(live, 1), (recent, 1), (submitted, 2)}
    assert table.gm.get(review).status_code == 200
    assert run().startswith("Purged 0 droids")
    assert run("--days", "0").startswith("Purged 1 droid ")
    assert set(Droid.objects.values_list("id", flat=True)) == {live, submitted}


def test_encounters_deleted_long_ago_go_with_their_units(db, client, run):
    boards = {days: new_encounter(client, name=f"After {days}") for days in (0, 89, 91, 92, 400)}
    for days, board in boards.items():
        board.add_names("Thug")
        if days:
            Encounter.objects.filter(id=board.id).update(deleted=timezone.now() - timedelta(days=days))
    assert run("--dry-run").endswith("\nWould purge 3 encounters.\n")
    assert Unit.objects.count() == 5
    assert run().endswith("\nPurged 3 encounters.\n")
    assert set(Encounter.objects.values_list("name", flat=True)) == {"After 0", "After 89"}
    assert Unit.objects.count() == 2


@pytest.mark.any_database
def test_it_says_so_where_there_is_no_site(tmp_path):
    finished = droidforge(tmp_path, "purge")
    assert (finished.returncode, finished.stderr.partition(b".")[0]) == (2, b"There is no site of this release here")


def test_garages_deleted_long_ago_go_and_their_droids_stay(db, client, run):
    for days in (89, 91):
        garage = new_garage(client, name=f"After {days}")
        built(client, garage)
        Garage.objects.filter(id=garage.id).update(deleted=timezone.now() - timedelta(days=days))
    assert run("--dry-run").endswith("\nWould purge 1 garage.\n")
    assert run().endswith("\nPurged 1 garage.\n")
    assert (Garage.objects.get().name, Droid.objects.count()) == ("After 89", 2)
