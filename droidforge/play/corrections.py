"""Stores what an undo changes in earlier lines of the log, so that reading a line needs no other."""

from itertools import islice

from droidforge.play.models import Event, Unit
from rules.play.replay import Retelling

BATCH = 200


def correct_log(unit: Unit, retelling: Retelling) -> None:
    """Mark and reword the lines that an undo affects. Call it before the undo's own line is added."""
    folded = len(retelling.undone) + len(retelling.words)
    marked, reworded = [], []
    for row in Event.objects.filter(unit=unit.id, number__gt=unit.version - folded).only("key", "undone", "retold"):
        if row.key in (retelling.words if row.undone else retelling.undone):
            row.undone = not row.undone
            marked.append(row)
        if row.key in retelling.words and retelling.words[row.key] != row.retold:
            row.retold = retelling.words[row.key]
            reworded.append(row)
    Event.objects.bulk_update(marked, ["undone"], BATCH)
    Event.objects.bulk_update(reworded, ["retold"], BATCH)


def mark_undone(unit: Unit) -> None:
    """Mark the undone lines of a log that was added whole, as by an import."""
    log = Event.objects.filter(unit=unit.id)
    undos = log.filter(data__action="undo").order_by("-number").values_list("data", flat=True)
    undone: set[str] = set()
    for undo in undos.iterator(BATCH):
        # An undo that is itself undone takes back nothing.
        if undo["undoes"] and undo["id"] not in undone:
            undone.add(undo["undoes"])
    keys = iter(undone)
    while batch := list(islice(keys, BATCH)):
        log.filter(key__in=batch).update(undone=True)
