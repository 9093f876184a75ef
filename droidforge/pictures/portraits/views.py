from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from droidforge.hosting.sizes import LARGEST_PORTRAIT
from droidforge.pictures.portraits import changes, images
from droidforge.sheets.lookup import editable_revision

YEAR = 365 * 24 * 60 * 60


@require_http_methods(["GET", "HEAD", "POST"])
def portrait(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Show the page that changes a droid's portrait or, for a post, store the uploaded picture."""
    revision, _ = editable_revision(request, droid_id)
    fault = ""
    if request.method == "POST":
        try:
            jpegs = _uploaded(request)
        except images.PictureError as error:
            fault = str(error)
        else:
            # Again, since decoding takes long enough for an edit link to be replaced.
            editable_revision(request, droid_id)
            changes.set_portrait(droid_id, jpegs)
            messages.success(request, "Portrait saved.")
            return redirect(revision.droid)
    context = {
        "revision": revision,
        "droid": revision.droid,
        "earlier_key": changes.restorable_portraits(revision.droid).values_list("key", flat=True).first(),
        "fault": fault,
        "most_bytes": LARGEST_PORTRAIT,
        "most_megabytes": LARGEST_PORTRAIT // 10**6,
        "jpeg_megapixels": images.MOST_JPEG_MEGAPIXELS,
        "other_megapixels": images.MOST_OTHER_MEGAPIXELS,
        "too_large": images.TOO_LARGE,
    }
    return render(request, "pictures/upload.html", context, status=422 if fault else 200)


def _uploaded(request: HttpRequest) -> images.Jpegs:
    if not (files := request.FILES.getlist("picture")):
        raise images.PictureError("Choose a picture first.")
    return images.read_picture(files[0].read())


@require_POST
def remove(request: HttpRequest, droid_id: str) -> HttpResponse:
    editable_revision(request, droid_id)
    if changes.remove_portrait(droid_id, request.POST.get("key", "")):
        messages.success(request, "Portrait removed. The droid shows its drawing again.")
    else:
        messages.warning(request, "Nothing was removed: this droid has just been given another portrait.")
    return redirect("portrait", droid_id)


@require_POST
def restore(request: HttpRequest, droid_id: str) -> HttpResponse:
    editable_revision(request, droid_id)
    if changes.restore_portrait(droid_id, request.POST.get("key", "").replace("\0", "")):
        messages.success(request, "The portrait is back.")
    else:
        messages.warning(request, "That portrait is no longer kept. Upload it again.")
    return redirect("portrait", droid_id)


@require_safe
def image(request: HttpRequest, portrait_key: str, size: str) -> HttpResponse:
    """Send a portrait as a JPEG. A new portrait has a new address, so a browser may keep this one."""
    jpeg = get_object_or_404(changes.shown_portraits().values_list(size, flat=True), key=portrait_key)
    response = HttpResponse(jpeg, content_type="image/jpeg", headers={"X-Robots-Tag": "noindex"})
    patch_cache_control(response, private=True, max_age=YEAR, immutable=True)
    return response
