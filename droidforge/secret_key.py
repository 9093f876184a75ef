import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

from django.core.exceptions import ImproperlyConfigured

FILE_NAME = "secret-key"


def kept_secret_key(folder: Path) -> str:
    """Generated on first use."""
    path = folder / FILE_NAME
    if not path.exists():
        draft = _draft(folder, secrets.token_urlsafe(50))
        # A link, unlike a rename, lets only the first of two processes win.
        with suppress(FileExistsError):
            path.hardlink_to(draft)
        draft.unlink()
    return path.read_text(encoding="utf-8").strip()


def replace_secret_key(folder: Path, key: str) -> None:
    _draft(folder, key).replace(folder / FILE_NAME)


def _draft(folder: Path, key: str) -> Path:
    """Readable by its owner alone."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = mkstemp(dir=folder)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(key)
            file.flush()
            os.fsync(descriptor)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be written to: {error.strerror}.") from None
    return Path(name)
