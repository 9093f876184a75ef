from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "droidforge.sheets"

    def ready(self) -> None:
        from droidforge.accounts.owners import merging
        from droidforge.sheets.sharing import move_droids

        merging.connect(move_droids)
