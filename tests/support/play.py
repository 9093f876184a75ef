"""An open play page. It takes Django's test client or a `Visitor`."""

import re
from itertools import count

from droidforge.play.models import Event, Role, Unit
from droidforge.play.units import own_unit
from droidforge.sheets.models import Droid

HTMX = {"HX-Request": "true"}
IDS = count()


class PlayPage:
    def __init__(self, client, droid):
        self.client, self.droid, self.url = client, droid, f"/d/{droid}/play/"
        self.page = self._read(client.get(self.url))

    def tap(self, action, id=None, **fields):
        data = {"id": id or f"tap-{next(IDS)}", "seen": self.seen, "offer": f"action={action}", **fields}
        return self._read(self.client.post(f"{self.url}events/", data, headers=HTMX))

    def poll(self):
        return self._read(self.client.get(f"{self.url}news/?seen={self.seen}", headers=HTMX))

    @property
    def stored(self):
        return self.client.get(f"/api/v1/droids/{self.droid}/play").json()

    @property
    def damage(self):
        return self.stored["state"]["damage"]

    def _read(self, reply):
        if found := re.search(r'name="seen" value="([^"]+)"', reply.text):
            self.seen = found[1]
        return reply


def lengthen_log(droid_id, events):
    """Adds rounds in which nothing happens, straight to the database."""
    unit = own_unit(Droid.objects.get(id=droid_id))
    idle = unit.playable.act(unit.state, "", {"action": "next_round"}, None).event.as_json()
    numbers = range(unit.version + 1, unit.version + events + 1)
    Event.objects.bulk_create(
        Event(unit=unit, number=n, key=f"idle-{n}", data=idle | {"id": f"idle-{n}"}, role=Role.OWNER) for n in numbers
    )
    Unit.objects.filter(id=unit.id).update(version=numbers[-1])
