"""The names of what an owner has, under headings, for the pages that ask before merging or deleting."""

from droidforge.accounts.models import Owner
from droidforge.campaigns import owner_data as campaigns
from droidforge.encounters import owner_data as encounters
from droidforge.garages import owner_data as garages
from droidforge.sheets import owner_data as sheets

# Each heading, with the names under it.
Listings = list[tuple[str, list[str]]]


def list_everything(owner: Owner) -> Listings:
    return list_owned(owner) + _list_shared(owner)


def list_owned(owner: Owner) -> Listings:
    """Return what the owner would lose by being erased."""
    return _drop_empty(
        ("Droids", sheets.list_droids(owner)),
        ("Garages", garages.list_garages(owner)),
        ("Campaigns", campaigns.list_campaigns(owner)),
        ("Encounters", encounters.list_encounters(owner)),
        ("Names kept for encounters", encounters.list_saved_names(owner)),
    )


def list_kept(owner: Owner) -> Listings:
    """Return what would stay after the owner is erased."""
    return _list_shared(owner) + _drop_empty(
        ("Submitted to a GM", sheets.titles_on_record(owner.droids.all())),
        (f"In campaigns, under the name “{campaigns.FORMER_MEMBER}”", campaigns.list_kept(owner)),
        ("Encounters that other GMs keep", encounters.list_kept_encounters(owner)),
    )


def _list_shared(owner: Owner) -> Listings:
    return _drop_empty(("Other people’s droids, opened by an edit link", sheets.list_shared_droids(owner)))


def _drop_empty(*listings: tuple[str, list[str]]) -> Listings:
    return [(heading, names) for heading, names in listings if names]
