"""A droid's looks: in its Document, its drawing and its PNGs."""

import json
import re
import struct
import zlib
from dataclasses import replace
from html import unescape
from pathlib import Path
from random import Random
from typing import get_args
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string

from droidforge.pictures import views
from droidforge.pictures.drawing import drawing
from droidforge.pictures.schematic import schematic
from droidforge.sheets.models import Revision
from rules.appearance import ANY_STYLE, PLAIN, Appearance, Shape, random_appearance
from rules.generator.roles import STYLES
from rules.registry import SYSTEMS
from rules.schema.declarations import members_of
from rules.sketch import Sketch, held_of
from tests.support.designs import result_of
from tests.support.droids import save, save_again, stored
from tests.support.forms import Tab, text_of

SOLDIER = {"parts": [{"item": "hand", "quantity": 2}], "weapons": [{"item": "blaster-rifle"}]}
WALKER = Sketch("humanoid", 180, "Medium", ("legs",), ("hand", "hand"))


def drawn(sketch):
    return render_to_string("pictures/schematic.html", schematic(sketch))


def size_of(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


def first_pixel(png):
    """No filter changes the first pixel of the first row."""
    return tuple(zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4 :], 5)[1:])


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_looks_change_nothing_in_a_result_but_its_sketch(system):
    for example in system.examples.values():
        plain = system.evaluate(example.document.model_copy(update={"appearance": PLAIN}))
        assert example.result.sketch.appearance == example.document.appearance != PLAIN
        assert replace(example.result, sketch=plain.sketch) == plain


def test_every_choice_draws_something_different():
    base = Appearance(body="humanoid", head="screen", eyes="pair", paint="red", trim="white")
    for name, declaration in members_of(Appearance).items():
        values = [value for value in declaration.literals if value != "auto"]
        svgs = [drawn(replace(WALKER, appearance=base.model_copy(update={name: value}))) for value in values]
        shapes = {re.sub(r"droid-\w+", "", svg) for svg in svgs}
        # Unpainted trim is drawn as silver.
        assert len(shapes) == len(values) - (name == "trim")
        for svg in svgs:
            ElementTree.fromstring(svg)


def assert_industrial(looks):
    assert looks.paint in ("steel", "gunmetal", "bronze", "bone", "drab")
    assert looks.trim in ("ochre", "oxide", "petrol")
    assert looks.wear != "none"
    assert {looks.head, looks.eyes, looks.markings}.isdisjoint({"ears", "happy", "pixels", "star", "checks"})


def test_random_looks_follow_their_seed_and_reach_every_body():
    source = Random(1)
    looks = [random_appearance(source) for _ in range(100)]
    assert looks[0] == random_appearance(Random(1))
    assert {each.body for each in looks} == set(get_args(Shape)) - {"auto"}


def test_examples_and_random_looks_are_worn_metal_with_one_accent():
    source = Random(1)
    for style in (ANY_STYLE, *STYLES.values()):
        for _ in range(50):
            assert_industrial(random_appearance(source, style))
    for system in SYSTEMS.values():
        for example in system.examples.values():
            assert_industrial(example.document.appearance)


def test_every_role_has_a_style():
    assert set(STYLES) == {role for system in SYSTEMS.values() for role in system.roles}


def test_only_a_matte_paint_brings_seams_grime_and_a_smaller_head():
    bright, matte = (replace(WALKER, appearance=Appearance(paint=paint, wear="rusted")) for paint in ("red", "steel"))
    for word in ("matte", "seam", "grime"):
        assert word in drawn(matte) and word not in drawn(bright)
    assert drawing(matte).head_zoom < drawing(bright).head_zoom == 1.55


@pytest.mark.parametrize("height_cm", [5, 30, 60, 100, 150, 170, 180, 700])
@pytest.mark.parametrize("body", ["humanoid", "box"])
def test_the_human_in_a_picture_is_whole_and_to_scale(body, height_cm):
    sketch = replace(WALKER, body=body, height_cm=height_cm)
    standing = re.findall(r"translate\(\d+ 578\) scale\(([\d.]+)\)", views.picture_svg(sketch))
    # The human is drawn 100 tall, and the last droid is the one beside it.
    human, droid = float(standing[0]) * 100, float(standing[-1]) * drawing(sketch).height
    assert human < 578
    assert droid / human == pytest.approx(height_cm / 180, rel=0.02)


@pytest.mark.parametrize(
    ("system", "design", "arms"),
    [
        ("drone", SOLDIER, [("hand", "rifle"), ("hand", None)]),
        ("d20", {"claws": 2, "weapons": [{"item": "knife"}]}, [("claw", "blade"), ("claw", None)]),
        ("ffg", {"chassis": "combat", "weapons": [{"item": "blaster-pistol"}]}, [("hand", "pistol"), ("hand", None)]),
    ],
)
def test_a_weapon_is_held_and_has_no_arm_of_its_own(system, design, arms):
    assert [(arm.limb, arm.weapon) for arm in drawing(result_of(system, **design).sketch).arms] == arms


def test_a_droid_with_no_hand_carries_its_weapon_on_a_mount():
    droid = drawing(result_of("drone", weapons=SOLDIER["weapons"]).sketch)
    assert (droid.arms, list(droid.at)) == ([], ["cannon"])


def test_a_weapon_is_drawn_by_its_name():
    assert held_of(["shock-gloves", "heavy-blaster-pistol", "Vibro-ax", "knife"]) == ("pistol", "axe")
    assert held_of(["heavy-blaster-rifle", "heavy-repeating-blaster"]) == ("rifle", "heavy")


def test_a_soldier_saved_with_the_first_release_loses_its_third_arm(client):
    droid = save(client, "drone", design=SOLDIER)
    revision = Revision.objects.get(droid=droid)
    old = {"body": "humanoid", "height_cm": 180, "size": "Medium", "movers": ["legs"], "fittings": []}
    revision.result_json["sketch"] = old | {"limbs": ["gun", "hand", "hand"]}
    del revision.document_json["appearance"]
    revision.save()
    for address in (f"/d/{droid}/", "/droids/", f"/cards/?d={droid}"):
        page = client.get(address).text
        assert page.count("translate(19.5 32)") == 2  # elbows
        assert 'class="ink bare"' in page


def test_every_droid_of_the_first_release_is_drawn_plain():
    for path in (Path(__file__).parents[1] / "releases/1.0.0/documents").glob("*.json"):
        for data in json.loads(path.read_text("utf-8")):
            system = SYSTEMS[data["system"]]
            assert 'class="ink bare' in drawn(system.evaluate(system.parse(data)).sketch)


def test_long_labels_are_whole_and_inside_the_picture():
    label = "Experimental long-range multispectral survey array, mark four, with all of its optional trimmings"
    kinds = ("antenna", "sensors", "brain", "armor", "shield", "pack", "reactor", "gyro")
    svg = ElementTree.fromstring(drawn(replace(WALKER, size=label, fittings=tuple((kind, label) for kind in kinds))))
    _, top, _, height = map(int, svg.get("viewBox").split())
    assert "".join("".join(svg.itertext()).split()).count(label.replace(" ", "")) == 9
    assert all(
        top + 10 < int(each.get("y")) < top + height
        for each in svg.iter()
        if each.tag in ("tspan", "text") and each.get("y")
    )


def test_the_builder_sets_looks_and_history_names_the_change(client):
    droid = save(client)
    tab = Tab(client, f"/d/{droid}/edit/")
    tab.type({"appearance.head": "lantern", "appearance.paint": "teal"})
    tab.save()
    assert stored(client, droid)["document"]["appearance"]["head"] == "lantern"
    assert re.search(r"Appearance: Main paint\W+Unpainted.{1,12}Teal", text_of(client.get(f"/d/{droid}/history/")))


def test_surprise_me_gives_new_looks_each_time_and_each_tab_its_own(client):
    seen = set()
    for tab in (Tab(client, "/build/d20/"), Tab(client, "/build/d20/")):
        design = tab.state["design"]
        for _ in range(2):
            tab.press("Surprise me")
            seen.add(str(tab.state["appearance"]))
            assert tab.state["design"] == design
    assert len(seen) == 4


def test_a_sheet_previews_and_offers_its_pictures(client, stranger):
    droid = save(client, appearance={"paint": "red"})
    page = stranger.get(f"/d/{droid}/").text
    assert f'"og:image" content="http://testserver/d/{droid}/picture.png"' in page
    picture, token = (stranger.get(unescape(link)) for link in re.findall(r'href="([^"]*\.png)" download', page))
    assert picture["Content-Type"] == token["Content-Type"] == "image/png"
    assert (size_of(picture.content), size_of(token.content)) == ((1200, 630), (400, 400))
    assert first_pixel(token.content)[3] == 0
    assert first_pixel(picture.content)[3] == 255


@pytest.mark.parametrize("name", ["picture.png", "token.png"])
def test_an_unchanged_picture_is_neither_rendered_nor_sent_again(client, stranger, monkeypatch, name):
    droid, rendered = save(client), []
    monkeypatch.setattr(views, "as_png", lambda svg: rendered.append(svg) or b"")
    known = {"If-None-Match": stranger.get(f"/d/{droid}/{name}")["ETag"]}
    assert (stranger.get(f"/d/{droid}/{name}", headers=known).status_code, len(rendered)) == (304, 1)
    save_again(client, droid, appearance={"paint": "red"})
    assert stranger.get(f"/d/{droid}/{name}", headers=known).status_code == 200
    assert stranger.get(f"/d/{droid}/r/1/{name}", headers=known).status_code == 304


def test_a_deleted_droid_has_no_picture(client):
    droid = save(client)
    client.post(f"/d/{droid}/delete/")
    assert {client.get(f"/d/{droid}/{name}.png").status_code for name in ("picture", "token")} == {404}
