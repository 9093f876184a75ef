"""Turning an uploaded file into small, upright JPEGs that hold nothing but the picture."""

from contextlib import suppress
from io import BytesIO
from struct import error as struct_error
from threading import Lock
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from droidforge.hosting.sizes import LARGEST_PORTRAIT

FORMATS = "JPEG", "PNG", "WEBP", "GIF"
# A JPEG can be decoded at a fraction of its size, so it may be larger than the others.
MOST_JPEG_MEGAPIXELS, MOST_OTHER_MEGAPIXELS = 65, 20
# Each scan of a progressive JPEG is a pass over the whole picture. Usual files have about ten.
MOST_SCANS, START_OF_SCAN = 100, b"\xff\xda"
# In pixels, the longer side.
LARGE_SIDE, SMALL_SIDE = 800, 320
QUALITY = 82
# What shows through a clear background.
BACKDROP = "#dfe4ea"
HEIC_BRANDS = b"heic", b"heix", b"hevc", b"mif1", b"msf1"

TOO_LARGE = f"That file is larger than {LARGEST_PORTRAIT // 10**6} MB. Choose a smaller copy of the picture."
TOO_MANY_PIXELS = (
    f"That picture is too large. A JPEG may have {MOST_JPEG_MEGAPIXELS} megapixels, "
    f"and any other picture {MOST_OTHER_MEGAPIXELS}. Choose a smaller copy."
)
IS_HEIC = "That is a HEIC photo, which this site cannot read. Save it as a JPEG, or take a screenshot of it."
NOT_A_PICTURE = "That file is not a JPEG, PNG, WebP or GIF picture. Choose another."
DAMAGED = "That picture is damaged or incomplete. Save it again, or choose another."

# Decoding can take 200 MB, so a worker does one picture at a time.
_decoding = Lock()


class PictureError(Exception):
    """The file cannot be used as a portrait. The message tells the user why."""


class Jpegs(NamedTuple):
    large: bytes
    small: bytes


def read_picture(data: bytes) -> Jpegs:
    """Return a picture upright, in both sizes and without its metadata. Raises PictureError."""
    if len(data) > LARGEST_PORTRAIT:
        raise PictureError(TOO_LARGE)
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as original:
            _check_header(original, data)
            with _decoding:
                picture = _flatten(_shrink(original))
    except UnidentifiedImageError:
        raise PictureError(IS_HEIC if data[4:8] == b"ftyp" and data[8:12] in HEIC_BRANDS else NOT_A_PICTURE) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PictureError(TOO_MANY_PIXELS) from None
    except (OSError, EOFError, SyntaxError, ValueError, struct_error):
        raise PictureError(DAMAGED) from None
    return Jpegs(_as_jpeg(picture, LARGE_SIDE), _as_jpeg(picture, SMALL_SIDE))


def _check_header(image: Image.Image, data: bytes) -> None:
    """Refuse a picture that would take too long to decode, before any of it is."""
    megapixels = MOST_JPEG_MEGAPIXELS if isinstance(image, JpegImageFile) else MOST_OTHER_MEGAPIXELS
    if image.width * image.height > megapixels * 10**6:
        raise PictureError(TOO_MANY_PIXELS)
    if image.info.get("progressive") and data.count(START_OF_SCAN) > MOST_SCANS:
        raise PictureError(DAMAGED)


def _shrink(image: Image.Image) -> Image.Image:
    """Decode a picture, and return it upright and no larger than LARGE_SIDE."""
    image.draft(None, (LARGE_SIDE, LARGE_SIDE))
    image.load()
    if image.mode == "I;16":
        # Pillow would clip 16-bit greys to white.
        image = image.point(lambda grey: grey / 257).convert("L")
    elif image.mode in ("1", "P") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((LARGE_SIDE, LARGE_SIDE), Image.Resampling.LANCZOS)
    # Damaged metadata is no reason to refuse a good picture.
    with suppress(SyntaxError, TypeError, ValueError, struct_error):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _flatten(image: Image.Image) -> Image.Image:
    """Return a new, opaque sRGB image of the same pixels. Being new, it has no metadata."""
    colours = image
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    flat = Image.new("RGB", image.size, BACKDROP)
    flat.paste(colours.convert("RGB"), mask=image.getchannel("A") if image.has_transparency_data else None)
    return flat


def _as_jpeg(picture: Image.Image, side: int) -> bytes:
    resized, file = picture.copy(), BytesIO()
    resized.thumbnail((side, side), Image.Resampling.LANCZOS)
    resized.save(file, "JPEG", quality=QUALITY, optimize=True)
    return file.getvalue()
