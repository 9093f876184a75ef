"""What must change along with a user's own change. Every price preview asks, so the usual case returns at once."""

from collections.abc import Iterable, Iterator, Sequence

from rules.d20.design import FEAT_KINDS, STATIONARY, ChosenFeat, ClassLevels, Design, Document, Level
from rules.d20.engine.training.classes import levels_in_classes
from rules.d20.engine.training.feats import SKILL_EMPHASIS, as_slug
from rules.d20.rulebook import Book, FeatOption
from rules.fields import MAX_NUMBER
from rules.result import Fix, fix
from rules.schema.edits import Edit, edited
from rules.wording import counted

# The class that takes a kind's first level, on a droid that has classes only of the other kind.
USUAL_CLASSES = {"professional": "expert", "hero": "soldier"}
ROWS = "design.class_levels"


def follows(before: Document, after: Document, book: Book) -> Fix | None:
    """Return the edits that keep speed, levels, classes and starting feats in step after a change, or None."""
    old, new = before.design, after.design
    fixes: list[Fix] = []
    if new.movement != old.movement and new.speed == old.speed:
        fixes += _speed_fixes(old, new)
    if new.class_levels != old.class_levels:
        fixes += _levels_follow_classes(old, new, book)
        fixes += starting_feat_fixes("design", new.chosen_feats, old.class_slugs, new.class_slugs, book)
    elif new.class_levels and new.levels != old.levels:
        fixes += _classes_follow_levels(old, new, book)
        rows = edited(after, [edit for each in fixes for edit in each.edits]).design
        fixes += starting_feat_fixes("design", new.chosen_feats, old.class_slugs, rows.class_slugs, book)
    if new.service_log is not old.service_log and len(new.service_log) == len(old.service_log):
        fixes += _logged_class_fixes(old, new, book)
    if not fixes:
        return None
    return fix(" ".join(each.label for each in fixes).strip(), *(edit for each in fixes for edit in each.edits))


def feat_of(option: FeatOption, book: Book) -> ChosenFeat:
    """Return the row for a feat option. Skill Emphasis stores its skill's name, which a comparison can then show."""
    slug, *chosen = option
    choice = chosen[0] if chosen else None
    if choice and slug == SKILL_EMPHASIS:
        choice = book.skills[choice].name
    row: ChosenFeat = FEAT_KINDS.model_for(slug).model_validate({"feat": slug, "choice": choice})  # type: ignore[assignment]
    return row


def _speed_fixes(old: Design, new: Design) -> Iterator[Fix]:
    """Yield a fix for the speed of a droid that has become, or stopped being, stationary."""
    if new.movement == STATIONARY and new.speed:
        yield fix("A stationary droid has no speed, so it is now 0.", Edit("set", "design.speed", 0))
    if old.movement == STATIONARY and not new.speed:
        usual = Design.model_fields["speed"].default
        yield fix(f"A moving droid needs a speed, so it is now {usual} m.", Edit("set", "design.speed", usual))


def _levels_follow_classes(old: Design, new: Design, book: Book) -> Iterator[Fix]:
    """Yield fixes that match the levels to the classes. With its last class gone, a droid keeps its levels."""
    if not new.class_levels:
        return
    were, are = levels_in_classes(old, book), levels_in_classes(new, book)
    # A first class of a kind that the droid has no levels in takes the place of those that it has.
    replaces = not old.class_levels and not old.levels[book.classes[new.class_levels[0].class_slug].kind]
    for kind, count in are.items():
        if (count != were[kind] or replaces) and count != new.levels[kind] and count <= MAX_NUMBER:
            sentence = f"It now has {counted(count, f'{book.levels[kind].name} level')}, to match its classes."
            yield fix(sentence, Edit("set", f"design.{kind}_levels", count))


def _classes_follow_levels(old: Design, new: Design, book: Book) -> Iterator[Fix]:
    """Yield fixes that match the classes to the levels. The last class of each kind takes the change."""
    spare = {
        kind: new.levels[kind] - classed if new.levels[kind] != old.levels[kind] else 0
        for kind, classed in levels_in_classes(new, book).items()
    }
    for index, row in reversed([*enumerate(new.class_levels)]):
        listed = book.classes[row.class_slug]
        if spare[listed.kind]:
            levels = max(row.levels + spare[listed.kind], 0)
            spare[listed.kind] -= levels - row.levels
            if levels:
                yield fix(f"It is now {listed.name} {levels}.", Edit("set", f"{ROWS}.{index}.levels", levels))
            else:
                yield fix(f"It has no {listed.name} levels left.", Edit("remove", f"{ROWS}.{index}"))
    for kind, levels in spare.items():
        if levels:
            listed = book.classes[USUAL_CLASSES[kind]]
            sentence = f"It is now also {listed.name} {levels}; choose another under Classes if you like."
            yield fix(sentence, Edit("append", ROWS, ClassLevels.of(listed.slug, levels)))


def _logged_class_fixes(old: Design, new: Design, book: Book) -> Iterator[Fix]:
    """Yield fixes for the kind and starting feats of each logged level whose class has changed."""
    earlier = new.class_slugs
    for index, (was, event) in enumerate(zip(old.service_log, new.service_log, strict=True)):
        if not (isinstance(was, Level) and isinstance(event, Level) and event.class_slug):
            continue
        # Two entries that have changed places differ in more than their class.
        if event.class_slug != was.class_slug and event not in old.service_log:
            path, kind = f"design.service_log.{index}", book.classes[event.class_slug].kind
            if kind != event.kind:
                yield fix(f"That makes it a {book.levels[kind].name} level.", Edit("set", f"{path}.kind", kind))
            if new.class_levels:
                had = [*earlier, *filter(None, [was.class_slug])]
                held = new.chosen_feats
                yield from starting_feat_fixes(path, event.chosen_feats, had, [*earlier, event.class_slug], book, held)
        earlier.append(event.class_slug)


def starting_feat_fixes(
    path: str,
    rows: Sequence[ChosenFeat],
    had: list[str],
    has: list[str],
    book: Book,
    elsewhere: Sequence[ChosenFeat] = (),
) -> Iterator[Fix]:
    """Yield fixes that swap the starting feats of classes that have gone for those of classes that have come."""
    were, are = _usual_feats(had, book), _usual_feats(has, book)
    held = [(row.feat, as_slug(row.choice)) if row.choice else (row.feat,) for row in (*rows, *elsewhere)]
    gone = [index for index in range(len(rows)) if held[index] in were and held[index] not in are]
    if gone:
        edits = (Edit("remove", f"{path}.chosen_feats.{index}") for index in reversed(gone))
        yield fix(f"{counted(len(gone), 'starting feat')} went with the old class.", *edits)
    added = [option for option in are if option not in were and option not in held]
    for slug in dict.fromkeys(has):
        # A class whose picks are already made needs no usual ones.
        training = book.training[slug]
        made = sum(option in training.feat_options or option[:1] in training.feat_options for option in held)
        if not gone and training.feat_picks and made >= training.feat_picks:
            fixed = {option for each in has for option in book.training[each].starting_feats}
            added = [option for option in added if option in fixed or option not in training.feat_options]
    if added:
        edits = (Edit("append", f"{path}.chosen_feats", feat_of(option, book)) for option in added)
        yield fix(f"{counted(len(added), 'starting feat')} came with the class.", *edits)


def _usual_feats(classes: Iterable[str], book: Book) -> list[FeatOption]:
    """Return the classes' starting feats. Where a class picks some, it takes the first that come with a choice."""
    feats: list[FeatOption] = []
    for training in (book.training[slug] for slug in dict.fromkeys(classes)):
        named = [option for option in training.feat_options if option[1:]]
        feats += [*training.starting_feats, *named[: training.feat_picks]]
    return [*dict.fromkeys(feats)]
