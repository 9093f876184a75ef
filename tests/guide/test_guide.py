"""The game in the guide to adding a system works as printed."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.server import CHECKOUT, environment_for

GUIDE = CHECKOUT / "docs/adding-a-system.md"
LISTING = re.compile(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)
JOURNEY = """
import json
from django.core.management import call_command
from django.test import Client
from tests.support.forms import Tab

call_command("makemigrations", "rules", verbosity=0)
call_command("migrate", verbosity=0)
client = Client(headers={"Host": "127.0.0.1"})
tab = Tab(client, "/build/buoy/")
seen = {"preview": "Heavy +300" in tab.page.text}
for _ in range(3):
    tab.press("Add to Custom items")
seen["problem"] = "A Light hull has 2 slots, not 3" in tab.page.text
seen["cost"] = tab.type({"design.hull": "heavy", "design.custom_items.2.cost": "25"}).press("Your own weapon").cost
droid = tab.save()
pages = ["/", "/rules/buoy/", "/build/buoy/?example=scout", *(f"/d/{droid}/{end}" for end in ("", "edit/", "history/"))]
seen["statuses"] = sorted({client.get(page).status_code for page in pages})
print(json.dumps(seen))
"""


@pytest.mark.slow
@pytest.mark.any_database
def test_the_guides_game_can_be_built_and_saved(tmp_path):
    site = tmp_path / "site"
    for folder in ("droidforge", "rules", "templates", "static", "tests/support"):
        shutil.copytree(CHECKOUT / folder, site / folder)
    listings = dict(LISTING.findall(GUIDE.read_text("utf-8")))
    assert len(listings) == 10
    for name, text in (listings | {"rules/buoy/__init__.py": "", "tests/__init__.py": ""}).items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_text(text, "utf-8")
    registry = site / "rules/registry.py"
    registry.write_text(registry.read_text("utf-8").replace("SLUGS = (", 'SLUGS = ("buoy", '), "utf-8")
    command = [sys.executable, "-m", "droidforge", "manage", "shell", "--no-imports", "-c", JOURNEY]
    done = subprocess.run(command, cwd=site, env=environment_for(tmp_path / "data"), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == {
        "preview": True,
        "problem": True,
        "cost": 425,
        "statuses": [200],
    }


def test_every_example_of_an_optional_part_exists():
    paths = re.findall(r"`([\w/.]+)` \|$", GUIDE.read_text("utf-8").partition("## Optional parts")[2], re.MULTILINE)
    assert len(paths) > 10
    assert [path for path in paths if not (CHECKOUT / path).exists()] == []
