"""Finds the data folder. `serve` needs it before the settings can be read."""

from pathlib import Path

from platformdirs import user_data_path

from droidforge.hosting import environment


def data_folder() -> Path:
    return Path(environment.text("DROIDFORGE_DATA_DIR") or user_data_path("droidforge", appauthor=False)).expanduser()
