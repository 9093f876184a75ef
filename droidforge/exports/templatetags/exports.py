from typing import Any

from django import template

from droidforge.exports.formats import formats_of
from droidforge.sheets.models import Revision

register = template.Library()


@register.inclusion_tag("exports/formats.html")
def export_formats(revision: Revision) -> dict[str, Any]:
    return {"revision": revision, "formats": [(each, "") for each in formats_of(revision.droid.system)]}
