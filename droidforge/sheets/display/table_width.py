"""How much room a table needs to keep every word whole. With less, `result.css` draws each row as a paragraph."""

from string import ascii_lowercase, ascii_uppercase, digits

from rules.result import Block

# In em. `result.css` has a container query for each.
WIDTHS = (16, 21, 25, 30, 35, 40, 45, 60)
# In em, as `result.css` draws a table. A pool of dice may wrap after three.
PADDING, PICTURED_CELL, LEAST_LABEL = 0.5, 3.6, 4.3
# Times the width of plain text. Row labels are bold, and larger on a phone.
ROW_LABEL = 1.25
# In em, for DejaVu Sans, the widest font that the site is likely to be drawn in. Any other character counts as 1.
LETTER_WIDTHS = {
    **dict.fromkeys(ascii_lowercase + digits + "–?*", 0.64),
    **dict.fromkeys(ascii_uppercase, 0.76),
    **dict.fromkeys("fijlrtI.,:;'()/-", 0.38),
    **dict.fromkeys("mwMW", 1.0),
}
MEASURED_WORDS, MEASURED_LETTERS = 8, 160


def width_class(block: Block) -> str:
    """Return the CSS class for the least of WIDTHS that holds the table, or nothing if none does."""
    labels = [LEAST_LABEL, *(ROW_LABEL * _widest_word(f"{figure.label}*") for figure in block.figures)]
    rows = ([PICTURED_CELL if cell.icons else _widest_word(cell.text) for cell in each.cells] for each in block.figures)
    cells = zip(*rows, strict=False)
    needed = sum(
        max(_widest_word(heading), *widths) + PADDING
        for heading, widths in zip(block.columns, [labels, *cells], strict=False)
    )
    return next((f"needs-{width}" for width in WIDTHS if needed <= width), "")


def _widest_word(text: str) -> float:
    """Return the width of the widest word. Only the longest few are measured, since a note may be a page long."""
    words = sorted(text.split(), key=len)[-MEASURED_WORDS:]
    return max((sum(LETTER_WIDTHS.get(letter, 1) for letter in word[:MEASURED_LETTERS]) for word in words), default=0)
