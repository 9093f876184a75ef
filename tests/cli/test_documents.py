"""`droidforge evaluate` and `droidforge export`, each in a process of its own."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.any_database

MULE = {"system": "d20", "name": "Mulé\x1b", "design": {"size": "large"}}


@pytest.fixture
def run(tmp_path):
    def droidforge(*arguments, document=MULE):
        environment = os.environ | {"DROIDFORGE_DATA_DIR": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
        command = [sys.executable, "-m", "droidforge", *map(str, arguments)]
        done = subprocess.run(command, input=json.dumps(document).encode(), capture_output=True, env=environment)
        assert not (tmp_path / "data").exists()
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return droidforge


def test_evaluate_prints_the_bill_of_a_file(run, tmp_path):
    file = tmp_path / "mule.json"
    file.write_text(json.dumps(MULE), encoding="utf-8-sig")
    code, bill, _ = run("evaluate", file)
    lines = [" ".join(line.split()) for line in bill.splitlines()]
    assert code == 0
    assert {"Mulé", "Professional 1 200 cr (1 × 1 + 1) × 100", "Cost 1,000 cr"} <= set(lines)


def test_evaluate_exits_with_1_for_an_illegal_design(run):
    code, result, _ = run("evaluate", "-", "--json", document={"system": "d20", "design": {"speed": 40}})
    assert (code, json.loads(result)["legal"]) == (1, False)


def test_export_prints_the_format(run):
    code, text, _ = run("export", "-", "--format", "markdown")
    assert code == 0
    assert text.startswith("# Mulé\n")


@pytest.mark.parametrize(
    ("arguments", "document", "cause"),
    [
        (["evaluate", "-"], {"system": "d20", "design": {"size": "vast"}}, "design.size must be one of"),
        (["evaluate", "no-such-file"], MULE, "Cannot read no-such-file"),
        (["evaluate", "-"], [{"characteristics": {}, "derived": {}}], "must be a JSON object"),
        (["export", "-", "--format", "pdf"], MULE, "must be one of text, discord, markdown, bbcode, csv or json"),
    ],
)
@pytest.mark.slow
def test_a_refusal_exits_with_2_and_names_the_cause(run, arguments, document, cause):
    code, output, errors = run(*arguments, document=document)
    assert (code, output) == (2, "")
    assert cause in errors
