"""The tables of figures that the docs hold."""

import os
import platform
import re
from typing import NamedTuple

from tests.support.server import CHECKOUT

HEAD = "| Work | Target | Measured | Met |\n|---|---|---|---|"


class Row(NamedTuple):
    work: str
    target: str
    measured: str
    met: bool | None = None

    def __str__(self):
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.work} | {self.target} | {self.measured} | {verdict} |"


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def kb(size):
    return f"{size / 1000:.1f} KB"


def times(timing):
    return f"{timing.ratio:.1f} × ({ms(timing.seconds)})"


def by_game(figures, show):
    return "; ".join(f"{slug} {show(figure)}" for slug, figure in figures.items())


def percentile(samples, share):
    return sorted(samples)[min(int(len(samples) * share), len(samples) - 1)]


def machine(database):
    return (
        f"Measured on {os.cpu_count()} {platform.machine()} cores, which the server and its clients share, "
        f"with {platform.system()}, Python {platform.python_version()} and {database}."
    )


def enter(name, heading, rows):
    """Replace the table called `name`, which is "hosts" or a database's vendor."""
    page = CHECKOUT / "docs" / ("performance.md" if name == "hosts" else f"benchmark/{name}.md")
    figures = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    text = "".join(f"{line}\n" for line in [heading, *rows])
    page.write_text(figures.sub(lambda _: text, page.read_text("utf-8")), "utf-8")
