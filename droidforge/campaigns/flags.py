"""The GM's checking: all that a review asks them to look at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from droidforge.campaigns.models import Campaign, Waiver
from rules.bans import ban_names
from rules.document import Document
from rules.homebrew import homebrew_in_use, name_key, priced_items
from rules.registry import SYSTEMS
from rules.result import Problem, Result, keyed
from rules.terms import Terms, check
from rules.wording import amount

GRAVEST_FIRST = ("error", "warning", "note")


@dataclass(frozen=True)
class Flag:
    problem: Problem
    # A form sends this back, so that a GM waives only the problem that they read.
    mark: str
    waivers: Sequence[Waiver] = ()

    @property
    def waiver(self) -> Waiver | None:
        return self.waivers[-1] if self.waivers else None


def terms_problems(document: Document, result: Result, terms: Terms) -> list[Problem]:
    return [*check(document, result, terms), *_namesakes(document, terms)]


def design_problems(result: Result) -> list[Problem]:
    """The game's own, and a note of everything that the player typed."""
    return [*result.problems, *_typed_lines(result), *keyed(_typed_figures(result))]


def gravest_first(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: GRAVEST_FIRST.index(problem.severity))


def standing(flags: Iterable[Flag]) -> list[Flag]:
    return [flag for flag in flags if flag.waiver is None]


def game_problems(document: Document, campaign: Campaign) -> Iterator[Problem]:
    if document.system not in campaign.system_slugs:
        yield Problem("game", "error", "", f"This campaign does not use {SYSTEMS[document.system].game} now.")


def _namesakes(document: Document, terms: Terms) -> Iterator[Problem]:
    """Homebrew with a listed item's name would otherwise slip past that item's ban and price."""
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
    units = {account.total: account.unit for account in result.accounts}
    for line in result.ledger:
        if line.origin == "typed":
            message = f"Typed by the player: {line.label}, {amount(line.amount, units[line.adds_to])}."
            yield Problem(f"typed:{line.key}", "note", "", message)


def _typed_figures(result: Result) -> Iterator[Problem]:
    """One for each rule, whose slug lasts when a stat block is laid out or worded anew."""
    titles: dict[str, str] = {}
    typed = defaultdict(list)
    for block in result.stat_block:
        for figure in block.figures:
            if figure.origin == "typed":
                titles.setdefault(figure.rule, block.title)
                typed[figure.rule].append(f"{figure.label}: {figure.value.rstrip('.')}".removesuffix(": "))
    for rule, figures in typed.items():
        message = f"Typed by the player, under {titles[rule]}: {' · '.join(figures)}."
        yield Problem(f"typed-figures:{rule}", "note", "", message)
