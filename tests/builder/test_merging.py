"""Saving on top of another tab's work."""

import json
import random
import re
from copy import deepcopy
from itertools import count

import pytest
from django.http import QueryDict

from droidforge.builder.form.binding import read_form
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import revise
from rules.registry import SYSTEMS, parse
from rules.schema.edits import part_at
from tests.support.forms import Markup, Tab

pytestmark = pytest.mark.django_db

LOST = "Yours replaces this"
GEAR, HOMEBREW = "design.equipment", "house_rules.homebrew.equipment"


def plain(data):
    """Without ids or made-up slugs, which no user chooses."""
    if isinstance(data, dict):
        return {key: plain(part) for key, part in data.items() if key not in ("id", "slug")}
    return [plain(part) for part in data] if isinstance(data, list) else data


def as_text(row):
    return json.dumps(row, sort_keys=True)


def two_tabs(client, document):
    droid_id = Tab(client, f"/build/{document['system']}/").hold(document).save()
    return Tab(client, f"/d/{droid_id}/edit/"), Tab(client, f"/d/{droid_id}/edit/")


def do(tab, op, path, value=None):
    return tab.send({"do": json.dumps([[op, tab.named(path), value]])})


def saved_on_top(tab):
    """Returns the merged Document, and each line of the page's account of the other tab's changes."""
    assert tab.save() is None
    listed = re.search(r'class="their-changes".*?</ul>', tab.html, re.DOTALL)[0]
    account = [Markup(line).text for line in re.findall(r"<li>.*?</li>", listed, re.DOTALL)]
    droid_id = tab.save(re.search(r'name="save" value="(\d+)"', tab.html)[1])
    return plain(Revision.objects.filter(droid=droid_id).latest("number").document_json), account


def d20(**design):
    return {"system": "d20", "design": design}


def gear(document):
    return [(row["item"], row["quantity"]) for row in document["design"]["equipment"]]


def test_two_changes_to_one_row_make_one_row(client):
    first, second = two_tabs(client, SYSTEMS["d20"].examples["guard"].document.as_json())
    first.type({"design.weapons.0.name": "Bess", "design.weapons.0.notes": "Pulls left"}).save()
    merged, account = saved_on_top(second.type({"design.weapons.0.quantity": "2"}))
    assert [(row["name"], row["notes"], row["quantity"]) for row in merged["design"]["weapons"][:1]] == [
        ("Bess", "Pulls left", 2)
    ]
    assert len(merged["design"]["weapons"]) == len(first.state["design"]["weapons"])
    assert [LOST in line for line in account] == [False, False]


@pytest.mark.parametrize("in_place", [True, False])
def test_a_quantity_never_passes_to_the_item_that_replaced_its_own(client, in_place):
    first, second = two_tabs(client, d20(equipment=[{"item": "vocabulator"}]))
    first.type({f"{GEAR}.0.quantity": "3"}).save()
    if in_place:
        second.type({f"{GEAR}.0.item": "flamethrower"})
    else:
        do(do(second, "remove", f"{GEAR}.0"), "append", GEAR, {"item": "flamethrower"})
    merged, account = saved_on_top(second)
    assert gear(merged) == [("flamethrower", 1)]
    assert account == [f"Equipment: Vocabulator → Vocabulator (quantity 3) {LOST}"]


@pytest.mark.parametrize("removed", ["vocabulator", "comlink"])
def test_an_addition_survives_a_removal_that_both_made(client, removed):
    first, second = two_tabs(client, d20(equipment=[{"item": removed}]))
    do(do(first, "remove", f"{GEAR}.0"), "append", GEAR, {"item": "comlink"}).save()
    assert gear(saved_on_top(do(second, "remove", f"{GEAR}.0"))[0]) == [("comlink", 1)]


def test_what_both_logged_is_all_kept_with_the_saved_entries_first(client):
    first, second = two_tabs(client, d20())
    do(first.press("Adventure"), "append", "design.service_log", {"event": "backup"}).save()
    merged, _ = saved_on_top(do(second.press("Adventure"), "append", "design.service_log", {"event": "wipe"}))
    assert [row["event"] for row in merged["design"]["service_log"]] == ["adventure", "backup", "adventure", "wipe"]


def test_both_tabs_can_add_homebrew_and_use_it(client):
    tabs = two_tabs(client, d20())
    for tab, name, cost in zip(tabs, ("Saw", "Torch"), ("10", "200"), strict=True):
        tab.press("Add to Equipment").type({f"{HOMEBREW}.0.name": name, f"{HOMEBREW}.0.cost": cost})
        do(tab, "append", GEAR, {"item": part_at(tab.state, f"{HOMEBREW}.0.slug")})
    tabs[0].save()
    saved_on_top(tabs[1])
    assert Revision.objects.latest("number").result.cost == 700 + 10 + 200


@pytest.mark.parametrize("remover_saves_first", [True, False])
def test_a_clash_over_homebrew_costs_only_that_change(client, remover_saves_first):
    rules = {"homebrew": {"equipment": [{"slug": "x-1", "name": "Saw", "cost": 5}]}}
    remover, user = two_tabs(client, d20() | {"house_rules": rules})
    do(remover, "remove", f"{HOMEBREW}.0").type({"name": "Kept"})
    do(user, "append", GEAR, {"item": "x-1"}).type({"design.hands": "2"})
    first, second = (remover, user) if remover_saves_first else (user, remover)
    first.save()
    merged, account = saved_on_top(second)
    assert (merged["name"], merged["design"]["hands"]) == ("Kept", 2)
    assert gear(merged) == ([("x-1", 1)] if remover_saves_first else [])
    assert ["Saw" in line for line in account if LOST in line] == [True]


def test_a_move_and_an_edit_are_both_kept(client):
    first, second = two_tabs(client, d20(service_log=[{"event": "adventure", "xp": 1}, {"event": "backup"}]))
    do(first, "move", "design.service_log.0", 1).save()
    merged, account = saved_on_top(second.type({"design.service_log.0.xp": "7"}))
    assert [(row["event"], row.get("xp")) for row in merged["design"]["service_log"]] == [
        ("backup", None),
        ("adventure", 7),
    ]
    assert len(account) == 1


def test_two_rolls_of_one_attempt_are_never_added_together(client):
    first, second = two_tabs(client, {"system": "ffg"})
    first.press("One more success").press("One more threat").save()
    merged, account = saved_on_top(second.press("One more success").press("One more advantage"))
    (attempt,) = merged["design"]["construction"]
    assert {symbol: n for symbol, n in attempt["roll"].items() if n} == {"success": 1, "advantage": 1}
    assert [LOST in line for line in account] == [True]


def test_between_revisions_with_no_ids_equal_rows_match(client):
    first, _ = two_tabs(client, d20())
    rows = [{"item": "vocabulator"}, {"item": "comlink"}]
    Revision.objects.update(document_json=parse(d20(equipment=rows)).as_json())
    tab = Tab(client, f"/d/{first.fixed['droid'][0]}/edit/").type({f"{GEAR}.1.quantity": "2"})
    revise(tab.fixed["droid"][0], parse(d20(equipment=rows[1:])), 1)
    Revision.objects.filter(number=2).update(document_json=parse(d20(equipment=rows[1:])).as_json())
    assert gear(saved_on_top(tab)[0]) == [("comlink", 2)]


def test_a_row_is_still_itself_after_a_revision_with_no_ids_is_restored(client):
    first, _ = two_tabs(client, d20())
    droid_id = first.fixed["droid"][0]
    Revision.objects.update(document_json=parse(d20(weapons=[{"item": "blaster-rifle"}])).as_json())
    Tab(client, f"/d/{droid_id}/edit/").type({"design.weapons.0.name": "Bess"}).save()
    tab = Tab(client, f"/d/{droid_id}/edit/").type({"design.weapons.0.quantity": "2"})
    client.post(f"/d/{droid_id}/r/1/restore/", {"base": 2})
    merged, _ = saved_on_top(tab)
    assert [(row["name"], row["quantity"]) for row in merged["design"]["weapons"]] == [("", 2)]


@pytest.mark.parametrize(
    ("document", "path", "row"),
    [
        (d20(professional_levels=1), "design.class_levels", {"class": "expert", "levels": 1}),
        (d20(), "design.chosen_feats", {"feat": "alertness"}),
        (d20(), "design.specialities", {"skill": "knowledge", "name": "law", "ranks": 2}),
        (d20(), GEAR, {"item": "tactile-sensors"}),
        ({"system": "drone"}, "design.locomotion", {"type": "flying"}),
    ],
)
def test_a_choice_that_both_tabs_made_is_made_once(client, document, path, row):
    first, second = (do(tab, "append", path, row) for tab in two_tabs(client, document))
    first.save()
    merged, account = saved_on_top(second)
    assert merged == plain(first.state)
    assert not any(LOST in line for line in account)


def test_a_class_that_both_tabs_added_has_my_levels_and_the_page_says_so(client):
    first, second = two_tabs(client, d20(professional_levels=3))
    do(first, "append", "design.class_levels", {"class": "expert", "levels": 2}).save()
    merged, account = saved_on_top(do(second, "append", "design.class_levels", {"class": "expert", "levels": 3}))
    assert merged["design"]["class_levels"] == [{"class": "expert", "levels": 3}]
    assert [line for line in account if LOST in line] == [f"Classes: Expert: Levels: none → 2 {LOST}"]


class Run:
    """Makes random edits in a tab, and keeps its own record of which row is which."""

    serial = count(100)

    def __init__(self, tab, system, spare_rows):
        self.tab, self.system, self.spare_rows = tab, system, spare_rows
        self.carried = {name: values[0] for name, values in tab.carried.items()}
        self.form = self.post([])
        self.tags = {path: [*range(len(part_at(self.form.data, path)))] for path in spare_rows}

    def post(self, edits):
        posted = QueryDict(mutable=True)
        posted.update(self.carried | {"do": json.dumps(edits)})
        form = read_form(self.system.document, self.system.book, posted)
        self.carried = form.carried
        return form

    def edit(self, chance):
        path = chance.choice([*self.tags])
        tags, rows = self.tags[path], part_at(self.form.data, path)
        op, place = chance.choice(["append", "remove", "set", "set", "top"]), chance.randrange(len(rows) or 1)
        if op == "top":
            op, target, value = "set", chance.choice(["name", "notes"]), f"word{next(self.serial)}"
        elif op == "append" or not rows:
            op, target, value = "append", path, deepcopy(chance.choice(self.spare_rows[path]))
        elif op == "remove":
            target, value = f"{path}.{place}", None
        else:
            keys = [key for key, part in rows[place].items() if type(part) is int or key in ("name", "notes")]
            if not keys:
                return
            key = chance.choice(keys)
            target, old = f"{path}.{place}.{key}", rows[place][key]
            value = old + chance.randint(1, 2) if type(old) is int else f"word{next(self.serial)}"
        self.form = self.post([[op, self.form.rows.name_of(target), value]])
        if not self.form.notices and op != "set":
            tags.append(next(self.serial)) if op == "append" else tags.pop(place)

    @property
    def facts(self):
        data = plain(self.form.data)
        rows = {
            (path, tag): row
            for path, tags in self.tags.items()
            for tag, row in zip(tags, part_at(data, path), strict=True)
        }
        return rows | {"name": data["name"], "notes": data["notes"]}


def expected(base, mine, theirs):
    """Returns what a merge should hold, and whether each of their changes is kept."""
    held, kept = {}, []
    for key in base | mine | theirs:
        was, my, their = base.get(key), mine.get(key), theirs.get(key)
        if all(isinstance(side, dict) for side in (was, my, their)):
            held[key], within = expected(was, my, their)
            kept += within
            continue
        held[key] = their if my == was else my
        kept += [held[key] == their] if their != was else []
    return held, kept


def choice_in(key, row):
    """Returns what a row chooses, or None for one that counts, such as gear or a log's entry."""
    lists = {
        "design.class_levels": ("class",),
        "design.chosen_feats": ("feat", "choice"),
        "design.specialities": ("skill", "name"),
        "design.locomotion": ("type",),
    }
    if key[0] in lists:
        return key[0], *(row[name] for name in lists[key[0]])
    return (key[0], row["item"]) if key[0] == GEAR and "improved" in row else None


def with_choices_paired(base, mine, theirs):
    """Makes one row of a choice that both added. If the two differ, each side is a change to a blank row."""
    base, mine, waiting = dict(base), dict(mine), [key for key in theirs if key not in base]
    for key in [key for key in mine if key not in base and choice_in(key, mine[key])]:
        if twins := [other for other in waiting if choice_in(other, theirs[other]) == choice_in(key, mine[key])]:
            waiting.remove(twin := twins[0])
            mine[twin] = mine.pop(key)
            if mine[twin] != theirs[twin]:
                base[twin] = {name: False for name, part in mine[twin].items() if isinstance(part, bool)}
    return base, mine, theirs


def spare_rows(system):
    """By list: rows that the game's examples have there, so that both tabs often add the same one."""
    found = {}
    for example in system.examples.values():
        design = plain(example.document.as_json())["design"]
        for key, rows in design.items():
            if isinstance(rows, list) and rows and isinstance(rows[0], dict):
                found.setdefault(f"design.{key}", []).extend(rows)
    return found | {"design.weapons": [*found.get("design.weapons", ()), {"name": "Club"}]}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 60), marks=[pytest.mark.exhaustive, pytest.mark.any_database])], ids=str
)
def test_a_merge_holds_every_change_that_does_not_collide_and_nothing_else(client, system, seeds):
    for seed in seeds:
        chance = random.Random(seed)
        document = chance.choice([*system.examples.values()]).document.as_json()
        spare = spare_rows(system)
        spare = {path: spare[path] for path in chance.sample([*spare], 2)}
        theirs, mine = (Run(tab, system, spare) for tab in two_tabs(client, document))
        base, untouched = mine.facts, plain(mine.form.data)
        for run in (theirs, mine):
            for _ in range(chance.randint(2, 7)):
                run.edit(chance)
            run.tab.hold(run.form.data)
        assert theirs.tab.save()
        merged, account = saved_on_top(mine.tab)

        held, kept = expected(*with_choices_paired(base, mine.facts, theirs.facts))
        for path in spare:
            rows = [row for key, row in held.items() if key[0] == path and row is not None]
            assert sorted(map(as_text, part_at(merged, path))) == sorted(map(as_text, rows)), (seed, path)
            untouched["design"][path.removeprefix("design.")] = part_at(merged, path)
        assert merged == untouched | {"name": held["name"], "notes": held["notes"]}, seed
        assert sorted(LOST not in line for line in account) == sorted(kept), (seed, account)
        for line in account:
            for word in re.findall(r"word\d+", line.partition("→")[2]):
                assert (word in json.dumps(merged)) == (LOST not in line), (seed, line)
