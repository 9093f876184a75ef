from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "droidforge.encounters"

    def ready(self) -> None:
        from droidforge.accounts import owners
        from droidforge.encounters import belongings
        from droidforge.encounters.importing import import_encounters
        from droidforge.sheets.archive_import import importing

        owners.merging.connect(belongings.move_encounters)
        owners.listing.connect(belongings.list_encounters)
        owners.downloading.connect(belongings.download_encounters)
        owners.erasing.connect(belongings.erase_own_encounters)
        importing.connect(import_encounters)
