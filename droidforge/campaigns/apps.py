from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "droidforge.campaigns"

    def ready(self) -> None:
        from droidforge.accounts import owners
        from droidforge.builder.rolling import rolled
        from droidforge.builder.terms import built_for, terms_wanted
        from droidforge.campaigns import approval, belongings, building, entries, rolls
        from droidforge.sheets.saving import revised, revising

        terms_wanted.connect(building.builder_terms)
        built_for.connect(entries.built_for)
        revised.connect(approval.carry_over)
        rolled.connect(rolls.store_roll)
        revising.connect(rolls.write_in_spends)
        revised.connect(rolls.note_turns)
        owners.merging.connect(belongings.move_seats)
        owners.listing.connect(belongings.list_campaigns)
        owners.downloading.connect(belongings.download_campaigns)
        owners.erasing.connect(belongings.erase_seats)
