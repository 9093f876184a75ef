from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from ninja import Path, Router

from droidforge.api.droids import MAY_TAKE_A_KEY, readable_revision
from droidforge.api.schemas import Malformed, Refusal, as_json
from droidforge.exports.formats import UnknownFormatError, every_format, find_format, formats_of
from droidforge.exports.json_schema import document_schema
from rules.registry import SYSTEMS

router = Router(tags=["Exports"])

FILES: dict[str, Any] = {each.media_type: {"schema": {}} for system in SYSTEMS.values() for each in formats_of(system)}


@router.get(
    "/droids/{id}/export/{format}",
    response={200: None, 404: Refusal, 422: Malformed},
    openapi_extra={"responses": {200: {"content": FILES}}, **MAY_TAKE_A_KEY},
)
def export(
    request: HttpRequest,
    id: str,
    format: str = Path(..., description=", ".join(every_format())),  # type: ignore[type-arg]
    revision: int | None = None,
) -> HttpResponse:
    """The newest revision, or the one named, as a file. Some formats are one game's own."""
    found = readable_revision(request, id, revision)
    system = found.droid.system
    try:
        chosen = find_format(system, format)
    except UnknownFormatError as error:
        raise Http404(str(error)) from None
    stem = slugify(found.document.name, allow_unicode=True) or "droid"
    suffix = f"-{chosen.slug}" if chosen in system.exports else ""
    return HttpResponse(
        chosen.write(found.document, found.result, system.book),
        content_type=f"{chosen.media_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{stem}{suffix}.{chosen.extension}")},
    )


@router.get("/schema", response={200: None}, openapi_extra={"responses": {200: as_json({"type": "object"})}})
def schema(request: HttpRequest) -> HttpResponse:
    """The Document's JSON Schema (draft 2020-12)."""
    return JsonResponse(document_schema(), json_dumps_params={"indent": 1})
