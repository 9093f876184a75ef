"""The Python that each release offered is still there, and takes the same arguments."""

import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest


def fault(module, name, parameters):
    owner, _, member = name.rpartition(".")
    holder = getattr(module, owner, None) if owner else module
    if not hasattr(holder, member):
        fields = [field for base in getattr(holder, "__mro__", ()) for field in inspect.get_annotations(base)]
        return None if member in fields else "is gone"
    if not parameters:
        return None
    today = list(inspect.signature(getattr(holder, member)).parameters.values())
    if [each.name for each in today[: len(parameters)]] != parameters:
        return "takes other arguments"
    added = [each for each in today[len(parameters) :] if each.kind == each.POSITIONAL_OR_KEYWORD]
    return "needs more arguments" if any(each.default is each.empty for each in added) else None


@pytest.mark.any_database
@pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("offered-*.json")), ids=lambda path: path.stem)
def test_every_offered_name_still_works(release):
    modules = json.loads(release.read_text("utf-8"))
    faults = [
        f"{module}.{name} {found}"
        for module, names in modules.items()
        for name, parameters in names.items()
        if (found := fault(import_module(module), name, parameters))
    ]
    assert len(modules) > 90
    assert not faults, "\n".join(faults)
