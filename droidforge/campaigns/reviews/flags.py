"""Flags: the problems that a review asks a GM to look at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from droidforge.campaigns.models import Campaign, Waiver
from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Problem, Result, keyed
from rules.terms.bans import ban_names
from rules.terms.checks import Terms, check, review_problems
from rules.terms.homebrew import homebrew_in_use, name_key, priced_items
from rules.wording import amount

TYPED_FIGURES = "typed-figures:"


@dataclass(frozen=True)
class Flag:
    """A problem as a review shows it, with its digest (`mark`) and any waivers."""

    problem: Problem
    # A form sends this back, so that a GM waives only the problem that they read.
    mark: str
    waivers: Sequence[Waiver] = ()
    # One of the game's own notes, such as points left to spend. A review shows it, and asks nothing of the GM.
    is_advice: bool = False

    @property
    def waiver(self) -> Waiver | None:
        return self.waivers[-1] if self.waivers else None


def terms_problems(document: Document, result: Result, terms: Terms) -> list[Problem]:
    """Return the design's breaches of a campaign's budget, limits, bans and homebrew."""
    return [*check(document, result, terms), *_homebrew_name_problems(document, terms)]


def design_problems(document: Document, result: Result) -> list[Problem]:
    """Return the game's own problems, and a note of everything that the player typed."""
    return [*result.problems, *keyed(review_problems(document)), *_typed_lines(result), *keyed(_typed_figures(result))]


def advice_keys(result: Result) -> set[str]:
    """Return the keys of the game's own notes, which ask nothing of a GM."""
    return {problem.key for problem in result.problems if problem.severity == "note"}


def open_flags(flags: Iterable[Flag]) -> list[Flag]:
    """Return the flags that are neither waived nor mere advice."""
    return [flag for flag in flags if flag.waiver is None and not flag.is_advice]


def game_problems(document: Document, campaign: Campaign) -> Iterator[Problem]:
    """Yield an error if the campaign no longer allows the droid's game."""
    if document.system not in campaign.system_slugs:
        yield Problem("game", "error", "", f"This campaign does not use {SYSTEMS[document.system].game} now.")


def purchase_problems(document: Document, result: Result) -> Iterator[Problem]:
    """Yield a note for each listed item bought in the play log, for a campaign that reviews those."""
    system = SYSTEMS[document.system]
    log = system.play_log.removeprefix("design.")
    for line in result.ledger if log else ():
        if line.field.startswith(f"{log}.") and line.origin != "typed":
            message = f"Bought in play: {line.label}, {amount(line.amount, system.currency)}."
            yield Problem(f"purchase:{line.key}", "note", line.field, message)


def _homebrew_name_problems(document: Document, terms: Terms) -> Iterator[Problem]:
    """Yield a problem for homebrew whose name would slip past a listed item's ban or price."""
    used = list(homebrew_in_use(document))
    if not used:
        return
    system, prices = SYSTEMS[document.system], document.house_rules.model_dump()["prices"]
    banned, listed_items = set(map(name_key, ban_names(system, tuple(terms.bans)).values())), priced_items(system)
    for _, field, row in used:
        if name_key(row.name) in banned:
            message = f"{row.name} is homebrew with the name of something that this campaign bans, so it has to go."
            yield Problem(f"namesake-ban:{row.slug}", "error", field, message)
        elif (listed := listed_items.get(name_key(row.name))) and listed.slug in prices:
            price = prices[listed.slug]
            if prices.get(row.slug, getattr(row, "cost", price)) != price:
                costs = amount(price, system.currency)
                message = f"{row.name} is homebrew, and the listed item of that name costs {costs} here."
                yield Problem(f"namesake-price:{row.slug}", "warning", field, message)


def _typed_lines(result: Result) -> Iterator[Problem]:
    """Yield a note for each ledger line whose amount the player typed."""
    units = {account.total: account.unit for account in result.accounts}
    for line in result.ledger:
        if line.origin == "typed":
            message = f"Typed by hand: {line.label}, {amount(line.amount, units[line.adds_to])}."
            yield Problem(f"typed:{line.key}", "note", "", message)


def _typed_figures(result: Result) -> Iterator[Problem]:
    """Yield a note of the typed figures under each rule. The rule's slug is its key, which outlasts rewording."""
    titles: dict[str, str] = {}
    typed = defaultdict(list)
    for block in result.stat_block:
        for figure in block.figures:
            if figure.origin == "typed":
                titles.setdefault(figure.rule, block.title)
                typed[figure.rule].append(f"{figure.label}: {figure.value.rstrip('.')}".removesuffix(": "))
    for rule, figures in typed.items():
        message = f"Typed by hand, under {titles[rule]}: {' · '.join(figures)}."
        yield Problem(TYPED_FIGURES + rule, "note", "", message)
