"""No word of a sheet or a card is cut off or split, on paper or on a screen."""

import pytest

from rules.registry import SYSTEMS
from tests.browser.test_print import PAPERS, printed, stored
from tests.support.browser import DESKTOP, PHONE
from tests.support.random_designs import GROUP_SIZES, minion_group, random_design

# A paper's width is what its margins of 11 mm leave, at 96 px an inch.
LAYOUTS = {
    "A4": ("print", 710),
    "Letter": ("print", 732),
    "phone": ("screen", PHONE["width"]),
    "tablet": ("screen", 870),
    "desktop": ("screen", DESKTOP["width"]),
}

# A word is cut off if it passes the side of the page, or of any box that it is in. A line may end after a hyphen or a
# slash, and anywhere in the address under the QR code.
DAMAGED_WORDS = r"""() => {
  const faults = new Set(), range = document.createRange(), rooms = new Map();
  const room = (element) => {
    if (!element) return [0, document.documentElement.clientWidth];
    if (!rooms.has(element)) {
      let [left, right] = room(element.parentElement);
      const boxes = [...element.getClientRects()];
      if (boxes.length === 1 && getComputedStyle(element).display !== "inline") {
        [left, right] = [Math.max(left, boxes[0].left), Math.min(right, boxes[0].right)];
      }
      rooms.set(element, [left, right]);
    }
    return rooms.get(element);
  };
  const texts = document.createTreeWalker(document.querySelector(".sheet, .deck"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (parent.closest(".unseen, .way-back, svg, .why, .tools")) continue;
    const [left, right] = room(parent);
    for (const word of text.data.matchAll(/[\p{L}\p{N}]+(?:[–,.][\p{N}]+)*/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const parts = [...range.getClientRects()].filter((part) => part.width);
      const where = `"${word[0]}" in ${parent.localName}.${parent.className}`;
      if (parts.some((part) => Math.abs(part.top - parts[0].top) > 2)) faults.add(`split ${where}`);
      if (parts.some((part) => part.left < left - 1 || part.right > right + 1)) faults.add(`cut off ${where}`);
    }
  }
  return [...faults];
}"""


def assert_words_whole(page, droids):
    faults = []
    for address in [*(f"/d/{droid}/" for droid in droids), "/cards/?" + "&".join(f"d={droid}" for droid in droids)]:
        assert page.goto(address).ok
        for name, (media, width) in LAYOUTS.items():
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 900})
            faults += [f"{address[:7]} on {name}: {fault}" for fault in page.evaluate(DAMAGED_WORDS)]
    assert not faults, "\n".join(faults)


@pytest.fixture
def page(new_browser):
    return new_browser(has_touch=True)


def test_a_group_of_six_with_heavy_rifles_keeps_its_last_step(page, server):
    droid = stored(server, minion_group(6))
    assert_words_whole(page, [droid])
    for address in (f"/d/{droid}/", f"/cards/?d={droid}&n.{droid}=2"):
        page.goto(address)
        for paper in PAPERS:
            # Each of the six has 4 wounds.
            assert "21–24" in "".join(printed(page, paper))


@pytest.mark.slow
def test_a_group_of_any_size_has_every_word_whole(page, server):
    assert_words_whole(page, [stored(server, minion_group(size)) for size in GROUP_SIZES])


@pytest.mark.slow
@pytest.mark.parametrize("slug", SYSTEMS)
def test_random_designs_have_every_word_whole(page, server, slug):
    assert_words_whole(page, [stored(server, random_design(slug, seed)) for seed in range(10)])
