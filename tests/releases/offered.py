"""Lists the Python that a checkout offers: `python -m tests.releases.offered CHECKOUT`."""

import ast
import json
import sys
from pathlib import Path

BUILDER = ("games.py", "offers.py", "advice.py", "templatetags/controls.py")


def _names(body, prefix=""):
    """Yields each public name, with a function's parameters."""
    for node in body:
        match node:
            case ast.FunctionDef(name=name, args=args, decorator_list=marks) if not name.startswith("_"):
                is_plain = not marks or "simple_tag" in ast.unparse(marks[0])
                yield prefix + name, [each.arg for each in args.args] if is_plain else []
            case ast.ClassDef(name=name) if not name.startswith("_") and name != "Meta":
                yield prefix + name, []
                yield from _names(node.body, f"{prefix}{name}.")
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                names = [each.id for each in ast.walk(target) if isinstance(each, ast.Name)]
                yield from ((prefix + name, []) for name in names if not name.startswith("_"))


def offered(checkout):
    files = [*sorted(checkout.glob("rules/**/*.py")), *(checkout / "droidforge/builder" / name for name in BUILDER)]
    modules = {".".join(path.relative_to(checkout).with_suffix("").parts): path for path in files}
    found = {name: dict(_names(ast.parse(path.read_text("utf-8")).body)) for name, path in modules.items()}
    return {
        name.removesuffix(".__init__"): names for name, names in found.items() if names and "migrations" not in name
    }


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(names)}" for name, names in offered(Path(sys.argv[1])).items()]
    print("{\n" + ",\n".join(lines) + "\n}")
