import json
import os
import subprocess
import sys

import pytest

from droidforge.cli import main
from droidforge.generator.randomness import generate, order_from

pytestmark = pytest.mark.any_database


def test_another_process_gives_the_same_droids_with_no_set_up(tmp_path):
    """Its sets are in another order, which must not matter."""
    environment = os.environ | {"DROIDFORGE_DATA_DIR": str(tmp_path / "data"), "PYTHONHASHSEED": "1"}
    command = [sys.executable, "-m", "droidforge", "generate", "d20", "--count", "10", "--seed", "7", "--json"]
    command += ["--level", "3"]
    printed = subprocess.run(command, capture_output=True, env=environment, check=True).stdout
    here = generate(order_from({"system": "d20", "count": 10, "seed": 7, "level": 3}))
    assert json.loads(printed) == {"documents": [droid.document.as_json() for droid in here], "seed": 7}
    assert not (tmp_path / "data").exists()


def test_an_unknown_role_is_named(capsys, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", os.environ["DJANGO_SETTINGS_MODULE"])
    monkeypatch.setattr("droidforge.cli.generate.set_up_without_site", lambda: None)
    assert main(["generate", "d20", "--role", "chef"]) == 2
    said = capsys.readouterr().err
    assert said.startswith("--role must be one of guard, ") and "'chef'" in said


def test_without_json_each_droid_is_printed_in_words(capsysbinary, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", os.environ["DJANGO_SETTINGS_MODULE"])
    monkeypatch.setattr("droidforge.cli.generate.set_up_without_site", lambda: None)
    assert main(["generate", "android", "--role", "guard", "--max-cost", "41000", "--seed", "7"]) == 0
    printed = capsysbinary.readouterr().out.decode()
    assert "”, $41,000\n  Guard. " in printed and printed.endswith("Seed: 7\n")
