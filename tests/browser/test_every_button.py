"""Every button of the play page and the board counts once: double-tapped, on a slow line, and pressed by two people."""

from itertools import count

import pytest
from playwright.sync_api import expect

from rules.registry import SYSTEMS
from tests.support.browser import as_visitor
from tests.support.campaigns import Table, sign_up
from tests.support.droids import save
from tests.support.encounters import new_encounter
from tests.support.play import PlayPage
from tests.support.thumbs import FORM, Thumb, stored_counts
from tests.support.visitors import Visitor

pytestmark = pytest.mark.slow

# Tall, so that the dock leaves every button within reach.
SCREEN = {"width": 360, "height": 1400}
NUMBERS = count()
# These answer one thing, so a second person's press adds nothing. So does whatever is due. Any other is a person's own.
ANSWERS = {"next_round", "end_encounter", "undo", "switch", "clear"}
BOARD_ANSWERS = {
    "next_turn",
    "take_turn",
    "roll_for_the_rest",
    "initiative",
    "set_initiative",
    "end",
    "restart",
    "show",
    "remove",
}
# These take other buttons away, so they come last, in this order.
LAST = ["undo", "set_status", "end_encounter", "remove", "end", "restart"]


def double_tap_on_a_good_line(thumbs, control):
    """The answer is drawn between the two halves."""
    thumbs[0].tap(control(thumbs[0]))
    verdicts = thumbs[0].deliver()
    thumbs[0].tap_again()
    return verdicts + thumbs[0].deliver()


def double_tap_on_a_slow_line(thumbs, control):
    thumbs[0].tap(control(thumbs[0]))
    thumbs[0].tap_again()
    return thumbs[0].deliver()


def press_at_once(thumbs, control):
    for thumb in thumbs:
        thumb.tap(control(thumb))
    return [verdict for thumb in thumbs for verdict in thumb.deliver()]


WAYS = {"good line": double_tap_on_a_good_line, "slow line": double_tap_on_a_slow_line, "two people": press_at_once}


class Sweep:
    def __init__(self, new_browser, server, visitor, address, way, answers, every_one=False):
        self.server, self.way, self.answers, self.every_one = server, WAYS[way], answers, every_one
        self.thumbs, self.pressed, self.counted = [], set(), set()
        for _ in range(2 if way == "two people" else 1):
            page = new_browser(SCREEN, has_touch=True, is_mobile=True, reduced_motion="reduce")
            as_visitor(page, visitor, server).goto(address)
            self.thumbs.append(Thumb(page))
        self.newest = self.thumbs[0]

    def kind(self, button):
        """Two skills' buttons are of one kind. A line of the log has an Undo, and so has the line that it adds."""
        apart = self.every_one and button["action"] not in ("undo", "clear")
        # Start and Next turn are one action.
        name = button["label"] if button["action"] in ("", "next_turn") else button["action"]
        return name, button["place"], button["asks"], apart and button["id"]

    def press_all(self, leave=(), before_each=lambda thumb: None):
        while True:
            for thumb in self.thumbs:
                thumb.buttons()
                before_each(thumb)
            left = [each for each in self.thumbs[0].buttons() if self.kind(each) not in self.pressed]
            left = [each for each in left if each["action"] not in leave]
            if not left:
                return
            button = min(left, key=_lateness)
            self.pressed.add(self.kind(button))
            self.press(button)
            for thumb in self.thumbs:
                thumb.tidy()
                thumb.catch_up(self.newest)

    def press(self, button):
        before = stored_counts(self.server)
        if not (button["asks"] or button["submits"]):
            assert double_tap_on_a_good_line(self.thumbs, lambda thumb: thumb.find(button)) == [], button
            return
        if button["asks"]:
            for thumb in self.thumbs:
                self.open_dialog(thumb, button)
        verdicts = self.way(self.thumbs, Thumb.fill_dialog if button["asks"] else lambda thumb: thumb.find(button))
        assert len(verdicts) == len(self.thumbs), button
        # A refusal brings no news.
        self.newest = self.thumbs[-1 if verdicts[-1] == "done" else 0]
        if verdicts[0] != "done":
            assert (verdicts[0], stored_counts(self.server)) == ("refused", before), button
            return
        expect(self.thumbs[0].dialog).to_be_hidden()
        events, steps = (now - then for now, then in zip(stored_counts(self.server), before, strict=True))
        # One step of the board may write an event for each unit.
        counted = steps or events
        is_answer = button["action"] in self.answers or button["place"] == "due"
        assert counted <= (1 if is_answer else len(self.thumbs)), button
        if button["action"] == "damage":
            assert counted == len(self.thumbs), button
        if counted:
            self.counted.add("due" if button["place"] == "due" else button["action"])

    def open_dialog(self, thumb, button):
        """The second half lands on the backdrop, a field or the button that sends."""
        thumb.tap(thumb.find(button))
        expect(thumb.dialog).to_be_visible()
        opened = thumb.dialog.evaluate(FORM)
        thumb.tap_again()
        assert (thumb.dialog.evaluate(FORM), thumb.deliver()) == (opened, []), button

    def look_again(self):
        for thumb in self.thumbs:
            thumb.page.reload()


def _lateness(button):
    if button["place"] == "due":
        return -2
    if button["action"] in LAST:
        return LAST.index(button["action"]) + 1
    return -1 if button["submits"] or button["asks"] else 0


def armed(client, system):
    examples = [each.document.as_json() for each in SYSTEMS[system].examples.values()]
    return save(client, **max(examples, key=lambda document: len(str(document))))


def sweep_play_page(new_browser, server, system, way, every_one):
    owner = Visitor(server)
    play = PlayPage(owner, armed(owner, system))
    sweep = Sweep(new_browser, server, owner, play.url, way, ANSWERS, every_one)
    sweep.press_all(leave=LAST)
    # Harm brings up the buttons of conditions, and of the checks that the rules call for.
    for _ in range(40):
        reply = play.tap("damage", amount="7")
        if 'class="due"' in reply.text or play.stored["state"]["status"] != "active":
            break
    sweep.look_again()
    sweep.press_all()
    assert sweep.counted >= {"damage", "next_round", "undo", "clear"}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_each_kind_of_button_on_the_play_page_counts_once(new_browser, server, system, way):
    sweep_play_page(new_browser, server, system, way, every_one=False)


@pytest.mark.exhaustive
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_single_button_on_the_play_page_counts_once(new_browser, server, system):
    sweep_play_page(new_browser, server, system, "good line", every_one=True)


@pytest.mark.parametrize("way", WAYS)
def test_each_kind_of_button_on_the_board_counts_once(new_browser, server, way):
    gm = sign_up(Visitor(server), f"sweeper-{next(NUMBERS)}")
    board = new_encounter(gm, campaign=Table(gm).id)
    board.add_droids({armed(gm, "d20"): 3})
    sweep = Sweep(new_browser, server, gm, board.url, way, ANSWERS | BOARD_ANSWERS)

    def tick_the_last(thumb):
        thumb.page.locator(".tick input").last.evaluate("(box) => box.checked || box.click()")

    sweep.press_all(before_each=tick_the_last)
    assert sweep.counted >= {"next_turn", "next_round", "roll_for_the_rest", "damage", "undo", "remove", "end"}
