"""Pictures to upload, and what became of them."""

import re
from io import BytesIO

from PIL import Image

RED, GREEN, BLUE = (200, 30, 30), (30, 160, 60), (30, 60, 200)


def encoded(image, format="JPEG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def plain(colour=RED):
    return encoded(Image.new("RGB", (60, 80), colour))


class File:
    """An upload that can be posted any number of times."""

    name = "photo.jpg"

    def __init__(self, data):
        self.data = data

    def read(self):
        return self.data


def upload(client, droid_id, data=None):
    return client.post(f"/d/{droid_id}/portrait/", {"picture": File(data or plain())})


def addresses_in(page):
    return re.findall(r'href="(/portraits/[^"]+)"', page.text)


def colour_at(data, across=0.5, down=0.5):
    with Image.open(BytesIO(data)) as image:
        return image.convert("RGB").getpixel((int(image.width * across), int(image.height * down)))


def is_near(colour, wanted):
    return all(abs(found - expected) <= 6 for found, expected in zip(colour, wanted, strict=True))


def shows(client, address, colour):
    """Whether the page has a portrait, and every one on it is of this colour."""
    images = [client.get(each).content for each in addresses_in(client.get(address))]
    return bool(images) and all(is_near(colour_at(image), colour) for image in images)
