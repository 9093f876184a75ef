"""No module imports itself by way of others, even inside a function or under TYPE_CHECKING."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_imports_form_no_circle():
    graph = grimp.build_graph("rules", "droidforge", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
    assert "rules.system" in imports["rules.registry"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
