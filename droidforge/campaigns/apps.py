from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "droidforge.campaigns"

    def ready(self) -> None:
        from droidforge.accounts import owners
        from droidforge.builder import terms
        from droidforge.builder.rolling import rolled
        from droidforge.campaigns import approval, belongings, building, entries, erasing, rolls
        from droidforge.sheets import saving
        from droidforge.sheets.erasing import erasing_droids

        terms.hooks.find_terms = building.builder_terms
        saving.hooks.amend = rolls.write_in_spends
        terms.built_for.connect(entries.built_for)
        saving.revised.connect(approval.carry_over)
        rolled.connect(rolls.store_roll)
        saving.revised.connect(rolls.note_turns)
        owners.merging.connect(belongings.move_seats)
        owners.listing.connect(belongings.list_campaigns)
        owners.downloading.connect(belongings.download_campaigns)
        owners.listing_kept.connect(erasing.list_kept)
        owners.erasing.connect(erasing.erase_seats)
        erasing_droids.connect(erasing.release_droids)
