"""The GM's side of a recorded roll: its threat and Despair."""

from collections.abc import Iterable, Iterator, Mapping

from rules.dice import Decision, GmOption, GmTurn, Source, Spends
from rules.edits import Edit, edited
from rules.ffg import traits
from rules.ffg.build_log import spend_words
from rules.ffg.checks import Check, checks_of
from rules.ffg.design import GM, STEPS, Attempt, Document, Spend
from rules.ffg.payment import Purse, left_after, price_icons, price_words
from rules.ffg.pools import icons
from rules.ffg.rulebook import Book, Option
from rules.fields import MAX_NAME, MAX_ROWS
from rules.validation import MalformedError
from rules.wording import listed


def turns(document: Document, book: Book) -> Iterator[GmTurn]:
    for check in checks_of(document, book):
        if check.attempt.roll_id and (options := options_for(check)):
            purse = check.purse(GM)
            yield GmTurn(
                check.attempt.roll_id, check.field, check.label, purse.words(GM), icons(purse.counts(GM)), options
            )


def options_for(check: Check) -> tuple[GmOption, ...]:
    return tuple(_offered(option, most, check.book) for option, most in within_reach(check))


def within_reach(check: Check) -> Iterator[tuple[Option, int]]:
    """What the GM could buy with this roll, and how many times."""
    purse = check.purse(GM)
    for option in check.book.options.values() if any(purse) else ():
        if option.spender == GM and check.allows(option) and (most := _most(option, purse)):
            yield option, most


def decide(document: Document, roll_id: str, picks: Iterable[tuple[str, str]], source: Source, book: Book) -> Decision:
    check = next((check for check in checks_of(document, book) if check.attempt.roll_id == roll_id), None)
    if check is None:
        raise MalformedError({"That roll": "is no longer in this droid's design"})
    bought = _checked([(slug, text.strip()) for slug, text in picks], check)
    spends, words, secrets = [], [], []
    for option, text in bought:
        rolled = ""
        if option.random and not text:
            d100s = traits.roll_d100s(option.target, source, book)
            text, rolled = (
                traits.choice_for(d100s, option.target, book),
                f", from {listed(map(str, d100s))} on the d100",
            )
        if option.effect == "secret":
            secrets.append(text)
        spends.append(Spend(option=option.slug, choice=text if option.effect == "trait" else None))
        words.append(spend_words(spends[-1], book) + rolled)
    return Decision(
        [spend.model_dump() for spend in spends], "; ".join(words) or "Nothing", traits.JOINER.join(secrets)
    )


def balance(document: Document, roll_id: str, slugs: Iterable[str], book: Book) -> str:
    check = next((check for check in checks_of(document, book) if check.attempt.roll_id == roll_id), None)
    if check is None:
        return ""
    left = left_after(check.purse(GM), [book.options[slug] for slug in slugs if slug in book.options])
    if left is None:
        return "That is more than the roll can pay for."
    return f"{left.words(GM).replace(', ', ' and ') if any(left) else 'Nothing'} left."


def with_spends(document: Document, decided: Mapping[str, Spends], book: Book) -> Document:
    edits = []
    for step in STEPS:
        for index, attempt in enumerate(document.design.attempts(step)):
            if attempt.roll_id is None or attempt.roll_id not in decided:
                continue
            theirs = [_as_named(Spend(**spend), attempt, book) for spend in decided[attempt.roll_id]]
            own = [spend for spend in attempt.spends if book.options[spend.option].spender != GM]
            if theirs != [spend for spend in attempt.spends if book.options[spend.option].spender == GM]:
                # A full list gives way to the GM, or filling it would keep the flaws out.
                edits.append(Edit("set", f"design.{step}.{index}.spends", (*own[: MAX_ROWS - len(theirs)], *theirs)))
    return edited(document, edits)


def left_to_name(spends: Spends, book: Book) -> set[str]:
    """The options whose d100 left a trait for someone to choose."""
    return {spend["option"] for spend in spends if traits.unnamed_rows(spend["choice"] or "", book)}


def _as_named(decided: Spend, attempt: Attempt, book: Book) -> Spend:
    """The one thing that a player may change in a GM's spend: a name in place of the d100's stand-in."""
    if decided.choice and traits.unnamed_rows(decided.choice, book):
        for spend in attempt.spends:
            if spend.option == decided.option and traits.fills(spend.choice or "", decided.choice, book):
                return spend
    return decided


def _most(option: Option, purse: Purse) -> int:
    most = purse.rare // option.rare_symbols + (purse.common // option.symbols if option.symbols else 0)
    return min(most, 1 if option.once else MAX_ROWS)


def _offered(option: Option, most: int, book: Book) -> GmOption:
    asks = {"trait": "Trait", "secret": "Secret trait, for GMs only"}.get(option.effect, "")
    asks += ", or leave empty to roll the d100" if option.random else ""
    names = tuple(row.name for row in traits.table_of(option.target, book) if not row.chooser)
    price = next(filter(None, price_icons(option)))
    return GmOption(option.slug, option.name, option.description, price_words(option), price, most, asks, names)


def _checked(picks: list[tuple[str, str]], check: Check) -> list[tuple[Option, str]]:
    offered, slugs = {option.slug: option for option in options_for(check)}, [slug for slug, _ in picks]
    if len(picks) > MAX_ROWS:
        raise MalformedError({"The spends": f"must be at most {MAX_ROWS}"})
    for slug, text in picks:
        if slug not in offered:
            name = check.book.options[slug].name if slug in check.book.options else "That option"
            raise MalformedError({name: "is not one that the GM can buy with this roll"})
        option = check.book.options[slug]
        if option.once and slugs.count(slug) > 1:
            raise MalformedError({option.name: "can be taken only once"})
        if offered[slug].asks and (len(text) > MAX_NAME or not text.isprintable() or not (text or option.random)):
            raise MalformedError({option.name: f"needs the name of a trait, on one line of 1 to {MAX_NAME} characters"})
    bought = [(check.book.options[slug], text) for slug, text in picks]
    if left_after(check.purse(GM), [option for option, _ in bought]) is None:
        raise MalformedError({"That": f"is more than {check.purse(GM).words(GM)} can pay for"})
    return bought
