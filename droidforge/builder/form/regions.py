"""The parts of a live form that an update renders, and sends, only if they have changed."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b
from importlib.metadata import version
from typing import Any

from django.http import HttpRequest
from django.template import Context, Variable, VariableDoesNotExist

from droidforge.builder.form.controls import Controls, Preview
from rules.schema.edits import part_at

RELEASE = version("droidforge")
MOST_REGIONS_CACHED, MOST_PREVIEWS_CACHED = 256, 300
_PATH_OF_A_ROW = re.compile(r"(?:design|house_rules)(?:\.[a-z_]+|\.[0-9]{1,5}){1,8}(?<=[0-9])")


class Regions:
    """Decides, for one request, which regions are sent and which are only priced."""

    def __init__(self, request: HttpRequest, controls: Controls, terms: object = None) -> None:
        form, posted = controls.form, request.POST if is_update(request) else {}
        self.controls = controls
        # The checksums of the regions that the browser has, and the names of those whose prices are in view there.
        self.drawn, self.priced = posted.get("drawn", "").split(), posted.get("priced", "").split()
        # The pickers that are open there, each as "<region>:<name>".
        self.pickers = posted.get("pickers", "").split()
        # What any region may read without saying so.
        self.common = _digest(RELEASE, form.book.digest, form.data["house_rules"]["homebrew"], controls.open_row, terms)

    def update(
        self, name: str, reads: Sequence[str] | None, context: Context, render: Callable[[Context], str]
    ) -> tuple[str, str] | None:
        """Return a region's checksum and content, or None if the browser has it. Price its choices if they show."""
        self.controls.region = name
        if reads is None:
            content = render(context)
            checksum = f"{name}:{_digest(self.common, content)[:8]}"
            return None if checksum in self.drawn else (checksum, content)
        text = repr([self._read(source, context) for source in reads])
        if pickers := [key for key in self.pickers if key.startswith(f"{name}:")]:
            # What a droid can take may follow from any part of its design.
            text += repr((pickers, self.controls.form.data))
        # A row's fields are named by its id, which its path does not show.
        row_names = map(self.controls.form.rows.name_of, dict.fromkeys(_PATH_OF_A_ROW.findall(text)))
        digest = _digest(self.common, name, text, *row_names)
        checksum = f"{name}:{digest[:8]}"
        is_drawn, cached = checksum in self.drawn, _cached_previews(digest) if name in self.priced else None
        if is_drawn and cached != []:
            for preview in cached or ():
                self.controls.quote(preview)
            return None
        content = render(context)
        if cached is not None and len(previews := self.controls.previews[name]) <= MOST_PREVIEWS_CACHED:
            cached[:] = previews
        return None if is_drawn else (checksum, content)

    def _read(self, source: str, context: Context) -> Any:
        """Return a part of the form's value with its problems or, if `source` is no such path, a template variable."""
        form = self.controls.form
        try:
            if source.partition(".")[0] not in type(form.value).model_fields:
                return Variable(source).resolve(context)
            value = part_at(form.data, source)
        except (VariableDoesNotExist, AttributeError, KeyError):
            # A part inside an optional group is absent while the group is.
            return None
        remarks = [remark for remark in self.controls.remarks if f"{remark.path}.".startswith(f"{source}.")]
        refused = [(name, text, form.faults[name]) for name, text in form.refused.items() if name.startswith(source)]
        numbers = [numbers for name, numbers in form.row_numbers.items() if name.startswith(source)]
        return value, remarks, refused, numbers


def is_update(request: HttpRequest) -> bool:
    """Say whether the request is a live update from htmx, and not a request for a whole page."""
    return request.method == "POST" and "HX-Request" in request.headers


@lru_cache(MOST_REGIONS_CACHED)
def _cached_previews(digest: str) -> list[Preview]:
    """Return this process's list of the choices that a region prices. It is empty until a render has filled it.

    The choices follow from what the region reads. Their prices follow from the whole design, and are never cached.
    """
    return []


def _digest(*values: object) -> str:
    return blake2b(repr(values).encode(), digest_size=16).hexdigest()
