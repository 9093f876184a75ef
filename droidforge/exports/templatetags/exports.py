from typing import Any

from django import template

from droidforge.exports.formats import offers
from droidforge.sheets.models import Revision

register = template.Library()


@register.inclusion_tag("exports/formats.html")
def export_formats(revision: Revision) -> dict[str, Any]:
    return {"revision": revision, "formats": offers(revision.document, revision.result)}
