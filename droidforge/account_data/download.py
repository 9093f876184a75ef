"""All of an account's data, as one file. It is written whole before any is sent, so a failure gives an error page."""

import gzip
from contextlib import ExitStack
from shutil import copyfileobj
from tempfile import TemporaryFile
from threading import BoundedSemaphore
from traceback import clear_frames
from typing import IO, Any

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from droidforge.account_data.json_stream import write_json
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import ensure_owner
from droidforge.campaigns import owner_data as campaigns
from droidforge.encounters import owner_data as encounters
from droidforge.errors import try_later
from droidforge.garages import owner_data as garages
from droidforge.hosting.environment import MAX_ARCHIVE_BYTES, THREADS
from droidforge.pictures.portraits.owner_data import with_portraits
from droidforge.play import owner_data as play
from droidforge.sheets import owner_data as sheets

NAME = "droidforge-data.json"
# A larger one is compressed, so that it can be uploaded again. The rest is room for the upload's form.
LARGEST_PLAIN = MAX_ARCHIVE_BYTES - 100_000
# A download is long work, so it may take only half of a worker's threads.
_places = BoundedSemaphore(THREADS // 2)


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    if not _places.acquire(blocking=False):
        return try_later(request, 503, "The site is busy with other downloads.", 30)
    try:
        return _file_response(request)
    finally:
        _places.release()


def _file_response(request: HttpRequest) -> FileResponse:
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile())
        _write_data(ensure_owner(request), file)
        if file.tell() > LARGEST_PLAIN:
            return _gzip_response(file)
        file.seek(0)
        unless_sent.pop_all()
    return FileResponse(file, as_attachment=True, filename=NAME)


def _write_data(owner: Owner, file: IO[bytes]) -> None:
    try:
        file.writelines(piece.encode() for piece in write_json(all_data(owner)))
    except Exception as error:
        # The traceback would keep half-read cursors open, to be closed later in the middle of another request.
        clear_frames(error.__traceback__)
        raise


def _gzip_response(plain: IO[bytes]) -> FileResponse:
    plain.seek(0)
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile())
        with gzip.GzipFile(NAME, "wb", 6, file) as packer:
            copyfileobj(plain, packer)
        file.seek(0)
        unless_sent.pop_all()
    # The header keeps the middleware from compressing it a second time.
    return FileResponse(file, as_attachment=True, filename=f"{NAME}.gz", headers={"Content-Encoding": "identity"})


def all_data(owner: Owner) -> dict[str, Any]:
    """Return the download's content. Its long lists are iterators, which read the database as they are written."""
    user = owner.user
    return {
        "account": user and {"username": user.username, "email": user.email, "joined": user.date_joined},
        "droids": with_portraits(owner, sheets.download_droids(owner)),
        "campaigns": campaigns.download_campaigns(owner),
        "play": play.download_play(owner),
        "encounters": encounters.download_encounters(owner),
        "saved_names": encounters.download_saved_names(owner),
        "garages": garages.download_garages(owner),
        "refits": garages.download_loose_refits(owner),
        "shops": garages.download_shops(owner),
    }
