from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "droidforge.sheets"

    def ready(self) -> None:
        from droidforge.accounts import owners
        from droidforge.sheets import belongings
        from droidforge.sheets.sharing import move_droids, replace_edit_links

        owners.merging.connect(move_droids)
        owners.listing.connect(belongings.list_droids)
        owners.downloading.connect(belongings.download_droids)
        owners.erasing.connect(belongings.erase_own_droids)
        owners.listing_kept.connect(belongings.list_kept)
        owners.locking_out.connect(replace_edit_links)
