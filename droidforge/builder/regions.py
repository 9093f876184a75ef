"""The parts of a live form that an update renders, and sends, only if they have changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from zlib import crc32

from django.http import HttpRequest
from django.template import Context, Variable, VariableDoesNotExist

from droidforge.builder.controls import Controls
from rules.edits import part_at

RELEASE = version("droidforge")


@dataclass
class Regions:
    controls: Controls
    # The checksums of the regions that the browser has, and the names of those whose prices are in view there.
    drawn: Sequence[str]
    priced: Sequence[str]
    # A checksum of what any region may read without saying so.
    common: int

    @classmethod
    def of(cls, request: HttpRequest, controls: Controls, terms: object = None) -> "Regions":
        form, posted = controls.form, request.POST if is_update(request) else {}
        common = RELEASE, form.book.digest, form.data["house_rules"]["homebrew"], controls.open_row, terms
        return cls(controls, posted.get("drawn", "").split(), posted.get("priced", "").split(), _crc(common))

    def checksum(self, name: str, content: object) -> str:
        return f"{name}:{_crc(content, self.common):x}"

    def read(self, source: str, context: Context) -> Any:
        """Returns a part of the form's value with its problems or, if `source` is no such path, a template variable."""
        form = self.controls.form
        try:
            if source.partition(".")[0] not in form.data:
                # A variable may hold the path of any row.
                return Variable(source).resolve(context), form.rows.lists
            value = part_at(form.data, source)
        except (VariableDoesNotExist, AttributeError):
            # A part inside an optional group is absent while the group is.
            return None
        remarks = [remark for remark in self.controls.remarks if f"{remark.path}.".startswith(f"{source}.")]
        refused = [(name, text, form.faults[name]) for name, text in form.refused.items() if name.startswith(source)]
        ids = [ids for name, ids in form.rows.lists.items() if remarks or name.startswith(source)]
        return value, remarks, refused, ids


def is_update(request: HttpRequest) -> bool:
    return request.method == "POST" and "HX-Request" in request.headers


def _crc(value: object, start: int = 0) -> int:
    return crc32(repr(value).encode(), start)
