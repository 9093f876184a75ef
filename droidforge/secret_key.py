import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp


def kept_secret_key(folder: Path) -> str:
    """Generated on first use, and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        descriptor, draft = mkstemp(dir=folder)
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(50))
        # A link, unlike a rename, lets only the first of two processes win.
        with suppress(FileExistsError):
            path.hardlink_to(draft)
        Path(draft).unlink()
    return path.read_text().strip()
