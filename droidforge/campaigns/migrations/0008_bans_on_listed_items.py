"""Extends each stored ban on one of release 1.0.0's presets to the listed item that the preset became."""

from typing import Any

from django.db import migrations

# Each preset's slug, with its item's. They are copied here, since tables load only after migrations.
ITEMS = {
    "comlink": "comlink",
    "vocabulator": "vocabulator",
    "improved-sensors": "improved-sensors",
    "diagnostics": "diagnostics-package",
    "audio-recorder": "audio-recorder",
    "video-recorder": "video-recorder",
    "holo-recorder": "holo-recorder",
    "restraining-bolt": "restraining-bolt",
    "locked-access": "locked-access",
    "translator-dc-20": "translator-dc-20",
    "translator-dc-15": "translator-dc-15",
    "translator-dc-10": "translator-dc-10",
    "translator-dc-5": "translator-dc-5",
}


def _with_items(bans: list[str]) -> list[str]:
    implied = (f"equipment:{item}" for preset, item in ITEMS.items() if f"presets:{preset}" in bans)
    return list(dict.fromkeys([*bans, *implied]))


def extend_bans(apps: Any, schema_editor: Any) -> None:
    rules, submissions, waivers = (
        apps.get_model("campaigns", name).objects.using(schema_editor.connection.alias)
        for name in ("GameRules", "Submission", "Waiver")
    )
    for pk, bans in list(rules.filter(bans__icontains="presets:").values_list("pk", "bans")):
        rules.filter(pk=pk).update(bans=_with_items(bans))
    for rows, field in ((submissions, "approved_terms"), (waivers, "terms")):
        for pk, terms in list(rows.filter(**{f"{field}__bans__icontains": "presets:"}).values_list("pk", field)):
            rows.filter(pk=pk).update(**{field: terms | {"bans": _with_items(terms["bans"])}})
    for pk, key in list(waivers.filter(problem_key__startswith="ban:presets:").values_list("pk", "problem_key")):
        preset, _, occurrence = key.removeprefix("ban:presets:").partition("#")
        # A typed item breaks the listed item's ban only if the two have one name. Any other problem keeps its key.
        if ITEMS.get(preset) == preset:
            waivers.filter(pk=pk).update(problem_key=f"ban:equipment:{ITEMS[preset]}#{occurrence}")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_automatic_and_revoked")]

    operations = [migrations.RunPython(extend_bans, migrations.RunPython.noop)]
