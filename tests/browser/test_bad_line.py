"""The live form on a phone whose line is slow, cut, or loses replies."""

import json
import random
from collections import Counter
from copy import deepcopy

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, expect_total, save, settle
from tests.support.line import FAILURES, Line

GEAR = [{"name": name, "cost": cost} for name, cost in [("Saw", 100), ("Torch", 200), ("Winch", 400), ("Lamp", 800)]]


@pytest.fixture
def page(new_browser, console_errors):
    yield new_browser(PHONE)
    console_errors[:] = [error for error in console_errors if not any(each in error for each in FAILURES)]


def open_with_gear(page, **document):
    """Opens a droid of 700 credits with 1,500 of gear."""
    page.goto("/import/")
    page.locator("textarea[name=text]").fill(
        json.dumps({"system": "d20", "design": {"custom_items": GEAR}, **document})
    )
    page.locator("form:has(textarea[name=text]) button").click()
    expect_total(page, "2,200")
    settle(page)
    return Line(page)


def name_of(page):
    return page.locator("[name=name]")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def row(page, name):
    return page.locator(".row", has=page.locator(".row-title", has_text=name))


def stored(page):
    return page.request.get(f"/api/v1/droids/{page.url.split('/')[4]}").json()


def test_a_double_tap_removes_one_row_however_quick_the_reply(page):
    line = open_with_gear(page)
    button(page, "Remove Saw").scroll_into_view_if_needed()
    page.evaluate("""() => new Promise((done) => {
        const first = document.querySelector('[aria-label="Remove Saw"]');
        const { x, y } = first.getBoundingClientRect();
        const tap = (detail) => new MouseEvent("click", { bubbles: true, detail, clientX: x + 9, clientY: y + 9 });
        const second = tap(2);
        first.dispatchEvent(tap(1));
        const waiting = setInterval(() => {
            if (first.isConnected) return;
            clearInterval(waiting);
            done(document.querySelector('[aria-label="Remove Torch"]').dispatchEvent(second));
        });
    })""")
    settle(page)
    expect_total(page, "2,100")
    line.state = "cut"
    for _ in range(3):
        button(page, "Remove Winch").click()
    line.mend()
    settle(page)
    expect_total(page, "1,700")


def test_advice_tapped_twice_removes_one_row(page):
    line = open_with_gear(page, budget=2000)
    line.state = "slow"
    button(page, "Details").click()
    page.locator(".advice").get_by_role("button", name="Remove Winch").dblclick()
    line.mend()
    settle(page)
    expect(page.locator(".row-title b")).to_have_text(["Saw", "Torch", "Lamp"])


def test_typing_follows_its_row_when_the_one_above_goes(page):
    line = open_with_gear(page)
    line.state = "slow"
    button(page, "Remove Saw").click()
    price = row(page, "Torch").get_by_label("Price")
    price.fill("7")
    line.mend()
    settle(page)
    expect_total(page, "1,907")
    expect(price).to_be_focused()
    expect(row(page, "Winch").get_by_label("Price")).to_have_value("400")


def test_typing_after_an_offline_undo_stays(page):
    line = open_with_gear(page)
    button(page, "Remove Lamp").click()
    settle(page)
    line.state = "cut"
    button(page, "Undo").click()
    name_of(page).fill("Kept")
    expect(page.locator("#connection")).to_contain_text("Your input is kept")
    page.reload()
    line.mend()
    settle(page)
    expect_total(page, "2,200")
    expect(name_of(page)).to_have_value("Kept")


def test_typing_while_a_drafts_restore_is_cut_stays_and_so_does_the_draft(page):
    line = open_with_gear(page)
    page.locator("#region-notes summary").click()
    page.locator("[name=notes]").fill("From before")
    button(page, "Remove Lamp").click()
    settle(page)
    line.state = "cut"
    page.reload()
    name_of(page).fill("Kept")
    line.mend()
    settle(page)
    expect_total(page, "1,400")
    expect(name_of(page)).to_have_value("Kept")
    expect(page.locator("[name=notes]")).to_have_value("From before")
    expect(page.locator("[name=notes]")).to_be_visible()


def test_what_is_entered_before_the_script_arrives_counts(page):
    held = []
    page.route("**/builder/builder.js", lambda route: held.append(route))
    page.goto("/build/d20/?example=astromech", wait_until="commit")
    name_of(page).fill("Early")
    page.get_by_role("radio", name="Medium").check()
    page.locator("[name='design.heuristic_processor']").uncheck()
    page.locator("[name^='design.class_levels.'][name$='.class']").select_option("diplomat")
    with page.expect_event("load"):
        held.pop().continue_()
    save(page)
    document = stored(page)["document"]
    design = document["design"]
    assert (document["name"], design["size"], design["heuristic_processor"]) == ("Early", "medium", False)
    assert design["class_levels"][0]["class"] == "diplomat"


def test_typing_during_a_slow_save_is_kept(page):
    line = open_with_gear(page)
    line.state = "slow"
    button(page, "Save").click()
    name_of(page).fill("Later")
    line.mend()
    expect(page.locator("#connection")).to_contain_text("Saved. Anything that you did after pressing Save is not")
    settle(page)
    page.reload()
    expect(name_of(page)).to_have_value("Later")
    save(page)
    assert (stored(page)["revision"], stored(page)["document"]["name"]) == (2, "Later")


@pytest.mark.parametrize("reloading", [False, True])
def test_a_save_whose_reply_is_lost_makes_one_droid(page, reloading):
    line = open_with_gear(page)
    line.state = "deaf"
    button(page, "Save").click()
    line.wait_for_request()
    name_of(page).fill("Only")
    if reloading:
        page.reload()
    line.mend()
    save(page)
    assert (stored(page)["revision"], stored(page)["document"]["name"]) == (2, "Only")
    page.goto("/droids/")
    assert "Unnamed droid" not in page.locator("main").inner_text()


def test_a_save_behind_a_change_that_cannot_be_sent_says_that_it_waits(page):
    line = open_with_gear(page)
    line.state = "cut"
    button(page, "Remove Saw").click()
    expect(page.locator("#connection")).to_contain_text("these totals are stale")
    button(page, "Save").click()
    expect(page.locator("#connection")).to_contain_text("what you pressed will go through")
    line.mend()
    page.wait_for_url("**/d/*/")
    assert stored(page)["result"]["totals"]["cost"] == 2100


def test_save_pressed_again_while_its_sheet_loads_is_not_sent(page):
    open_with_gear(page)
    saves = []
    page.on("request", lambda request: request.url.endswith("/save/") and saves.append(request))
    # A 204 leaves the browser on the builder, as a sheet that is slow to arrive does.
    page.route("**/d/*/", lambda route: route.fulfill(status=204))
    with page.expect_response("**/d/*/"):
        button(page, "Save").click(no_wait_after=True)
    settle(page)
    button(page, "Save").click()
    settle(page)
    assert len(saves) == 1


def test_a_change_that_the_site_keeps_failing_on_is_given_up_and_the_next_has_its_own_tries(page, console_errors):
    open_with_gear(page)
    tries = Counter()

    def fail(route):
        change = "name" if "name=Kept" in route.request.post_data else "removal"
        tries[change] += 1
        route.fulfill(status=500) if change == "removal" or tries[change] < 3 else route.continue_()

    page.route("**/build/d20/", fail)
    button(page, "Remove Saw").click()
    name_of(page).fill("Kept")
    # The browser tries again at once when it is told that the line is back.
    page.evaluate("setInterval(() => dispatchEvent(new Event('online')), 20)")
    settle(page)
    assert tries == {"removal": 8, "name": 3}
    expect_total(page, "2,200")
    save(page)
    assert stored(page)["document"]["name"] == "Kept"
    console_errors[:] = [error for error in console_errors if "500" not in error]


def test_undo_during_a_change_goes_one_step_back_and_can_be_redone(page):
    line = open_with_gear(page)
    button(page, "Remove Saw").click()
    settle(page)
    line.state = "slow"
    button(page, "Remove Lamp").click()
    button(page, "Undo").click()
    line.mend()
    settle(page)
    expect_total(page, "2,100")
    button(page, "Redo").click()
    settle(page)
    expect_total(page, "1,300")


def test_notes_that_are_too_long_survive_other_changes_and_undo(page):
    open_with_gear(page, notes="Short")
    notes, text = page.locator("[name=notes]"), "long " * 2100
    notes.fill(text)
    button(page, "Remove Saw").click()
    button(page, "Undo").click()
    settle(page)
    expect(notes).to_have_value(text)
    button(page, "Undo").click()
    expect(notes).to_have_value("Short")
    button(page, "Redo").click()
    expect(notes).to_have_value(text)


def test_a_closed_tabs_work_is_offered_after_another_tab_has_saved(page):
    open_with_gear(page)
    save(page)
    edit, other = f"{page.url}edit/", page.context.new_page()
    page.goto(edit)
    other.goto(edit)
    name_of(other).fill("From B")
    settle(other)
    button(page, "Remove Saw").click()
    save(page)
    other.close()
    page.goto(edit)
    expect(page.locator("#restored")).to_be_visible()
    expect(name_of(page)).to_have_value("From B")
    button(page, "Save").click()
    button(page, "Save on top").click()
    page.wait_for_url(lambda url: "/edit/" not in url)
    assert (stored(page)["document"]["name"], stored(page)["result"]["totals"]["cost"]) == ("From B", 2100)


def test_discarding_an_old_draft_starts_from_the_newest_revision(page):
    open_with_gear(page)
    save(page)
    edit, other = f"{page.url}edit/", page.context.new_page()
    page.goto(edit)
    other.goto(edit)
    name_of(other).fill("Draft")
    settle(other)
    button(page, "Remove Saw").click()
    save(page)
    page.goto(edit)
    button(page, "Discard it").click()
    name_of(page).fill("Fresh")
    save(page)
    assert (stored(page)["revision"], stored(page)["result"]["totals"]["cost"]) == (3, 2100)
    # The other tab is still open, and has written its draft again.
    other.wait_for_function("() => Object.values(localStorage).some((draft) => draft.includes('Draft'))")


def test_a_decimal_comma_is_read_unless_it_could_mean_two_things(page):
    open_with_gear(page)
    row(page, "Torch").get_by_label("Weight").fill("1,250")
    expect(row(page, "Torch")).to_contain_text("1,250 could mean two things, so write 1250 or 1,25")
    row(page, "Torch").get_by_label("Weight").fill("0,5")
    save(page)
    assert stored(page)["document"]["design"]["custom_items"][1]["kg"] == 0.5


def test_a_tap_shows_its_total_as_pending_before_any_reply(page):
    line = open_with_gear(page)
    line.state = "slow"
    page.get_by_role("radio", name="Large").check()
    expect_total(page, "2,500")
    expect(page.locator("#total-cost")).to_have_css("text-decoration-style", "dotted")
    line.mend()
    expect(page.locator("#total-cost")).to_have_css("text-decoration-line", "none")


def test_a_draft_from_the_first_release_is_restored(page):
    page.goto("/")
    fields = [["base", ""], ["state", '{"system":"d20","name":"Old"}'], ["name", "Older"], ["design.size", "large"]]
    draft = {"fields": fields, "jobs": [{"values": {"do": '[["add","design.hands",1]]'}}]}
    page.evaluate("(draft) => { localStorage['draft:/build/d20/'] = draft; }", json.dumps(draft))
    page.goto("/build/d20/")
    expect_total(page, "1,400")
    expect(name_of(page)).to_have_value("Older")


class Unreliable(Line):
    def __init__(self, page, chance):
        super().__init__(page)
        self.state, self.chance = "bad", chance

    def treat(self, route):
        fate = self.chance.choice(["good", "good", "good", "delayed", "delayed", "doubled", "cut", "deaf"])
        if fate in ("doubled", "deaf"):
            route.fetch()
        if fate == "delayed":
            self.waiting.append(route)
        elif fate in ("cut", "deaf"):
            route.abort()
        else:
            route.continue_()

    def let_through(self):
        self.mend()
        self.state = "bad"


class Model:
    """What was pressed, applied in order to plain data."""

    def __init__(self):
        self.now = {"name": "", "hands": 0, "size": "medium", "gear": {each["name"]: each["cost"] for each in GEAR}}
        self.past, self.future, self.typing = [], [], None

    def change(self, typing=None, **changes):
        if (after := self.now | changes) == self.now:
            return
        if not typing or typing != self.typing:
            self.past.append(self.now)
        self.now, self.future, self.typing = deepcopy(after), [], typing

    def travel(self, origin, destination):
        destination.append(self.now)
        self.now, self.typing = origin.pop(), None


# One step, so that no reply can take the control away between finding it and using it.
USE = """([selector, text]) => {
    const control = document.querySelector(selector);
    if (!control || (control.type === "radio" && control.checked)) return false;
    if (text === null) control.click();
    else Object.assign(control, { value: text }).dispatchEvent(new Event("input", { bubbles: true }));
    return true;
}"""


def act(page, model, chance):
    def use(selector, text=None):
        return page.evaluate(USE, [selector, text])

    now, number = model.now, chance.randrange(1, 999)
    index = chance.randrange(len(GEAR))
    item, size = GEAR[index]["name"], chance.choice(["small", "medium", "large"])
    match chance.choice(["name", "hands", "size", "price", "price", "remove", "undo", "undo", "redo"]):
        case "name" if use("[name=name]", f"R{number}"):
            model.change("name", name=f"R{number}")
        case "hands" if use('[id="at-design.hands"] .stepper button:last-child'):
            model.change(hands=now["hands"] + 1)
        case "size" if use(f'[name="design.size"][value={size}]'):
            model.change(size=size)
        case "price" if (
            use(f'.row:has([aria-label="Remove {item}"]) [name$=cost]', str(number)) and item in now["gear"]
        ):
            model.change(item, gear=now["gear"] | {item: number})
        case "remove" if use(f'[aria-label="Remove {item}"]'):
            model.change(gear={name: cost for name, cost in now["gear"].items() if name != item})
        case "undo" if model.past and use("[data-history=undo]"):
            model.travel(model.past, model.future)
        case "redo" if model.future and use("[data-history=redo]"):
            model.travel(model.future, model.past)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 5))])
def test_random_edits_on_an_unreliable_line_save_what_was_pressed(page, seed):
    open_with_gear(page)
    line, model, chance = Unreliable(page, random.Random(seed)), Model(), random.Random(seed)
    for _ in range(45):
        act(page, model, chance)
        if chance.random() < 0.5:
            line.let_through()
            page.wait_for_timeout(chance.randrange(200))
    button(page, "Save").click()
    for _ in range(1200):
        if "/d/" in page.url and "/edit/" not in page.url:
            break
        line.let_through()
        page.wait_for_timeout(100)
    saved = stored(page)
    design = saved["document"]["design"]
    gear = {each["name"]: each["cost"] for each in design["custom_items"]}
    assert {
        "name": saved["document"]["name"],
        "hands": design["hands"],
        "size": design["size"],
        "gear": gear,
    } == model.now
    assert saved["revision"] == 1


def test_the_offline_notice_does_not_cover_what_is_being_typed(page):
    page.goto("/build/d20/")
    settle(page)
    Line(page).state = "cut"
    name_of(page).evaluate("(field) => field.scrollIntoView({ block: 'end' })")
    name_of(page).press("M")
    expect(page.locator("#connection")).to_be_visible()
    page.keyboard.type("ule")
    field = name_of(page).bounding_box()
    assert field["y"] + field["height"] <= page.locator(".panel").bounding_box()["y"]
