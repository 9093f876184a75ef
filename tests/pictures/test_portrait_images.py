import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms

from droidforge.pictures.portraits.images import PictureError, read_picture
from tests.support.portraits import BLUE, RED, colour_at, encoded, is_near, plain

GREY_BACKDROP = 223, 228, 234


@pytest.mark.parametrize(
    ("orientation", "size", "red_corner"),
    [
        (1, (800, 400), (0.1, 0.1)),
        (2, (800, 400), (0.9, 0.1)),
        (3, (800, 400), (0.9, 0.9)),
        (6, (400, 800), (0.9, 0.1)),
        (8, (400, 800), (0.1, 0.9)),
    ],
)
def test_a_photo_is_turned_upright_and_shrunk(orientation, size, red_corner):
    photo, exif = Image.new("RGB", (2000, 1000), BLUE), Image.Exif()
    photo.paste(RED, (0, 0, 1000, 500))
    exif[ExifTags.Base.Orientation] = orientation
    large, small = read_picture(encoded(photo, exif=exif))
    assert (Image.open(BytesIO(large)).size, max(Image.open(BytesIO(small)).size)) == (size, 320)
    assert is_near(colour_at(large, *red_corner), RED)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_no_metadata_is_kept(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Secret camera"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Secret place"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif, "comment": "Secret words", "xmp": b"<x>Secret</x>", "icc_profile": profile}
    data = encoded(Image.new("RGB", (40, 40), RED), format, **extras)
    assert b"Secret place" in data
    for jpeg in read_picture(data + b"Secret tail"):
        assert b"Secret" not in jpeg
        assert [name for name, _ in Image.open(BytesIO(jpeg)).applist] == ["APP0"]
        assert is_near(colour_at(jpeg), RED)


@pytest.mark.parametrize(
    ("format", "mode", "colour", "options", "wanted"),
    [
        ("JPEG", "CMYK", (0, 255, 255, 0), {}, (255, 0, 0)),
        ("JPEG", "L", 90, {"progressive": True}, (90, 90, 90)),
        ("JPEG", "RGB", RED, {"icc_profile": b"damaged", "exif": b"Exif\0\0damaged"}, RED),
        ("PNG", "I;16", 128 * 257, {}, (128, 128, 128)),
        ("PNG", "1", 1, {}, (255, 255, 255)),
        ("PNG", "LA", (0, 0), {}, GREY_BACKDROP),
        ("PNG", "RGB", RED, {"transparency": RED}, GREY_BACKDROP),
        ("PNG", "RGBA", (*RED, 255), {}, RED),
        ("WEBP", "RGBA", (0, 0, 0, 0), {}, GREY_BACKDROP),
        ("GIF", "P", RED, {}, RED),
    ],
)
def test_each_kind_of_picture_keeps_its_colour(format, mode, colour, options, wanted):
    data = encoded(Image.new(mode, (900, 30), colour), format, **options)
    assert is_near(colour_at(read_picture(data).large), wanted)


def png_that_claims(side):
    data = encoded(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a JPEG"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG"),
        (encoded(Image.new("RGB", (4, 4)), "TIFF"), "not a JPEG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (plain()[:-30], "damaged"),
        (encoded(Image.new("L", (8, 8)), progressive=True) + b"\xff\xda" * 100, "damaged"),
        # These hold one pixel, so decoding them would have said "damaged".
        (png_that_claims(4_473), "megapixels"),
        (png_that_claims(60_000), "megapixels"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_used_is_refused_with_its_reason(data, message):
    with pytest.raises(PictureError, match=message):
        read_picture(data)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_damaged_file_is_read_or_refused(format):
    random, exif, refused = Random(format), Image.Exif(), 0
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Maker"
    whole = encoded(Image.new("RGB", (16, 16), RED), format, exif=exif)
    for _ in range(60):
        data = bytearray(whole)
        data[random.randrange(len(data))] = random.randrange(256)
        try:
            assert read_picture(bytes(data)).large.startswith(b"\xff\xd8")
        except PictureError:
            refused += 1
    assert 0 < refused < 60
