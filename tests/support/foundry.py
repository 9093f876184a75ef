"""A model of what Foundry's StarWarsFFG 2.0.3 does to an actor's stats on import."""

FOLLOWS = {"soak.value": "Brawn", "wounds.max": "Brawn", "encumbrance.max": "Brawn", "strain.max": "Willpower"}


def first_import(actor):
    """Return the soak and thresholds that a blank actor shows after it imports this file."""
    system, shown = actor["system"], {}
    for key, characteristic in FOLLOWS.items():
        stat, part = key.split(".")
        if stat in system["stats"]:
            score = system["characteristics"][characteristic]["value"]
            # A blank actor has 0 in everything, and a changed characteristic overwrites what the file says.
            shown[key] = score if score and actor["type"] != "minion" else system["stats"][stat][part]
    for change in (change for effect in actor.get("effects", []) for change in effect["changes"]):
        assert change["mode"] == 2
        shown[change["key"].removeprefix("system.stats.")] += int(change["value"])
    return shown
