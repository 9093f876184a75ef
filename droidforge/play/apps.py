from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "droidforge.play"

    def ready(self) -> None:
        from droidforge.accounts import owners
        from droidforge.play import belongings
        from droidforge.play.importing import import_play
        from droidforge.sheets.archive_import import importing
        from droidforge.sheets.erasing import erasing_droids

        owners.merging.connect(belongings.move_events)
        owners.downloading.connect(belongings.download_play)
        erasing_droids.connect(belongings.erase_units)
        importing.connect(import_play)
