"""How a GM spends the threat and Despair of a recorded roll."""

from collections.abc import Iterable, Iterator, Mapping

from rules.dice.rolls import Decision, GmOption, GmTurn, Spends
from rules.dice.source import Source
from rules.ffg.crafting import traits
from rules.ffg.crafting.attempts import Check, checks_of
from rules.ffg.crafting.payment import SymbolsToSpend, left_after, price_words
from rules.ffg.crafting.pools import icons
from rules.ffg.design import GM, STEPS, Attempt, Document, Spend
from rules.ffg.engine.build_log import spend_words
from rules.ffg.rulebook import Book, Option
from rules.fields import MAX_NAME, MAX_ROWS
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError
from rules.wording import listed


def turns(document: Document, book: Book) -> Iterator[GmTurn]:
    """Yield each recorded roll with which the GM can buy something."""
    for check in checks_of(document, book):
        if (roll_id := check.attempt.roll_id) and (options := options_for(check)):
            symbols = check.symbols_for(GM)
            yield GmTurn(roll_id, check.field, check.label, symbols.words(GM), icons(symbols.counts(GM)), options)


def options_for(check: Check) -> tuple[GmOption, ...]:
    return tuple(_gm_option(option, most, check.book) for option, most in affordable_options(check))


def affordable_options(check: Check) -> Iterator[tuple[Option, int]]:
    """Yield each option that the GM could buy with this roll, and how many times."""
    symbols = check.symbols_for(GM)
    for option in check.book.options.values() if any(symbols) else ():
        if option.spender == GM and check.allows(option) and (most := _most_affordable(option, symbols)):
            yield option, most


def decide(document: Document, roll_id: str, picks: Iterable[tuple[str, str]], source: Source, book: Book) -> Decision:
    """Return the GM's picks as spends, a summary and any secrets. A random trait left empty is rolled.

    Raise MalformedError if the roll cannot buy them.
    """
    check = _check_with_roll(roll_id, document, book)
    if check is None:
        raise MalformedError({"That roll": "is no longer in this droid's design"})
    bought = _validate_picks([(slug, text.strip()) for slug, text in picks], check)
    spends, words, secrets = [], [], []
    for option, text in bought:
        rolled = ""
        if option.random and not text:
            d100s = traits.roll_d100s(option.target, source, book)
            text = traits.choice_for(d100s, option.target, book)
            rolled = f", from {listed(map(str, d100s))} on the d100"
        if option.effect == "secret":
            secrets.append(text)
        spends.append(Spend(option=option.slug, choice=text if option.effect == "trait" else None))
        words.append(spend_words(spends[-1], book) + rolled)
    summary = "; ".join(words) or "Nothing"
    return Decision([spend.model_dump() for spend in spends], summary, traits.JOINER.join(secrets))


def balance(document: Document, roll_id: str, slugs: Iterable[str], book: Book) -> str:
    """Return a sentence on the threat and Despair that a roll has left after buying these options."""
    check = _check_with_roll(roll_id, document, book)
    if check is None:
        return ""
    left = left_after(check.symbols_for(GM), [book.options[slug] for slug in slugs if slug in book.options])
    if left is None:
        return "That is more than the roll can pay for."
    return f"{left.words(GM).replace(', ', ' and ') if any(left) else 'Nothing'} left."


def with_spends(document: Document, decided: Mapping[str, Spends], book: Book) -> Document:
    """Return the Document with the GM's decided spends, by roll id, in place of any that it held for the GM."""
    edits = []
    for step in STEPS:
        for index, attempt in enumerate(document.design.attempts(step)):
            if attempt.roll_id is None or attempt.roll_id not in decided:
                continue
            spends = (Spend(**spend | {"id": f"gm{place}"}) for place, spend in enumerate(decided[attempt.roll_id]))
            theirs = [_keep_named_trait(spend, attempt, book) for spend in spends]
            own = [spend for spend in attempt.spends if book.options[spend.option].spender != GM]
            if theirs != [spend for spend in attempt.spends if book.options[spend.option].spender == GM]:
                # A full list gives way to the GM, or filling it would keep the flaws out.
                edits.append(Edit("set", f"design.{step}.{index}.spends", (*own[: MAX_ROWS - len(theirs)], *theirs)))
    return edited(document, edits)


def left_to_name(spends: Spends, book: Book) -> set[str]:
    """Return the slugs of the options whose d100 left a trait for someone to choose."""
    return {spend["option"] for spend in spends if traits.unnamed_rows(spend["choice"] or "", book)}


def _check_with_roll(roll_id: str, document: Document, book: Book) -> Check | None:
    return next((check for check in checks_of(document, book) if check.attempt.roll_id == roll_id), None)


def _keep_named_trait(decided: Spend, attempt: Attempt, book: Book) -> Spend:
    """Return the GM's spend, or the player's version of it if that only names a trait that the d100 left open."""
    if decided.choice and traits.unnamed_rows(decided.choice, book):
        for spend in attempt.spends:
            if spend.option == decided.option and traits.only_names_traits(spend.choice or "", decided.choice, book):
                return spend
    return decided


def _most_affordable(option: Option, symbols: SymbolsToSpend) -> int:
    most = symbols.rare // option.rare_symbols + (symbols.common // option.symbols if option.symbols else 0)
    return min(most, 1 if option.once else MAX_ROWS)


def _gm_option(option: Option, most: int, book: Book) -> GmOption:
    asks = {"trait": "Trait", "secret": "Secret trait, for GMs only"}.get(option.effect, "")
    asks += ", or leave empty to roll the d100" if option.random else ""
    names = tuple(row.name for row in traits.table_of(option.target, book) if not row.chooser)
    price = icons({"threat": option.symbols or 0}) or icons({"despair": option.rare_symbols})
    return GmOption(option.slug, option.name, option.description, price_words(option), price, most, asks, names)


def _validate_picks(picks: list[tuple[str, str]], check: Check) -> list[tuple[Option, str]]:
    """Return each pick's option and text, or raise MalformedError if the roll cannot buy them."""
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
    if left_after(check.symbols_for(GM), [option for option, _ in bought]) is None:
        raise MalformedError({"That": f"is more than {check.symbols_for(GM).words(GM)} can pay for"})
    return bought
