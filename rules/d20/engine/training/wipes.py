"""What a droid keeps of its training when a wipe takes its Hero levels. The design's own rows never change."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from rules.d20.design import ClassBonuses, Design, Level, Wipe
from rules.d20.engine.training import allowances
from rules.d20.engine.training.allowances import FREE_FEAT, ClassFeats
from rules.d20.engine.training.classes import career_of
from rules.d20.engine.training.feats import Feats, HeldFeat, as_slug, option_title, speciality_key, speciality_title
from rules.d20.rulebook import Book
from rules.fields import MAX_NAME
from rules.sums import add_up
from rules.wording import number, signed

# For each `keep_` field of a wipe: the values that it may hold, with their names.
WipeChoices = dict[str, dict[str, str]]
# More than any playable droid loses. A log of 200 wipes must not repeat every row of the design 200 times.
MOST_NAMED = 30
SourceT = TypeVar("SourceT", Design, Level)


class _Feat(NamedTuple):
    field: str
    title: str
    # None for a typed feat.
    held: HeldFeat | None

    @property
    def slug(self) -> str:
        return self.held.feat.slug if self.held else as_slug(self.title)


def rows_left(sources: Mapping[str, Design | Level], name: str, lost: Collection[str] = ()) -> dict[str, Any]:
    """Return, by field, the rows of each source's list `name` that are not `lost`. A source's key is its prefix."""
    return {
        field: row
        for prefix, source in sources.items()
        for index, row in enumerate(getattr(source, name))
        if (field := f"{prefix}{name}.{index}") not in lost
    }


class MemoryWipe:
    """Works out one wipe, changing its own `built`, `gains` and `lost_rows`. `levels` are those that are left."""

    def __init__(
        self,
        wipe: Wipe,
        built: Design,
        gains: Mapping[str, Level],
        levels: Mapping[str, int],
        lost_rows: frozenset[str],
        book: Book,
        *,
        is_first: bool,
    ) -> None:
        self.wipe, self.built, self.levels, self.book = wipe, built, levels, book
        self.level, self.lost_rows = sum(levels.values()), set(lost_rows)
        self.takes_built = is_first and built.hero_levels > 0
        self.takes_all_built = self.takes_built and not built.professional_levels
        self.gains = {field: gain for field, gain in gains.items() if gain.kind != "hero"}
        self.logged_heroes = {field: gain for field, gain in gains.items() if gain.kind == "hero"}
        self.choices: WipeChoices = {"keep_feats": {}, "keep_skills": {}, "keep_bonuses": {}}
        self.lost: dict[str, list[str]] = {"feats": [], "ranks": [], "typed": [], "increases": []}
        self._drop_increases()
        self.career = career_of(built, self.gains.values(), book, wiped=True)

    def apply(self) -> list[str]:
        """Drop the feats, ranks and bonuses that the remaining levels cannot hold, and return the losses in words."""
        self._drop_feats()
        self._drop_ranks()
        if self.takes_built:
            self._drop_typed()
        for gain in self.logged_heroes.values():
            self.lost["typed"] += gain.class_bonuses.in_words
            self.lost["increases"] += [self.book.abilities[gain.ability].name] if gain.ability else []
        return [f"{kind}: {_short_list(names)}" for kind, names in self.lost.items() if names]

    @property
    def _sources(self) -> dict[str, Design | Level]:
        """Return the design and each remaining logged level, by the prefix of its fields' paths."""
        return {"": self.built, **{f"{field}.": gain for field, gain in self.gains.items()}}

    def _is_kept_first(self, choice: str, key: str, title: str) -> bool:
        """Offer this as a value of the wipe's field `choice`, and return whether the wipe has picked it."""
        self.choices[choice][key[:MAX_NAME]] = title
        return key[:MAX_NAME] in getattr(self.wipe, choice)

    def _drop_increases(self) -> None:
        """Drop the ability increases that the remaining levels no longer give, the latest first."""
        if not self.built.class_levels:
            return
        raising = [(field, gain.ability) for field, gain in self.gains.items() if gain.ability]
        for field, ability in raising[allowances.ability_increases(self.level, len(self.gains), self.book) :]:
            self.gains[field] = self.gains[field].model_copy(update={"ability": None})
            self.lost["increases"].append(self.book.abilities[ability].name)

    def _feats_of(self, sources: Mapping[str, Design | Level]) -> list[_Feat]:
        """Return the listed and typed feats of these sources that no earlier wipe took."""
        rows, typed = rows_left(sources, "chosen_feats", self.lost_rows), rows_left(sources, "feats", self.lost_rows)
        chosen = Feats(rows.items(), self.built.all_specialities, self.book).held if rows else []
        return [_Feat(held.field, held.title, held) for held in chosen] + [_Feat(*row, None) for row in typed.items()]

    def _drop_feats(self) -> None:
        """Keep the feats that fit the remaining slots, the picked ones first, and drop the rest."""
        sources, book = self._sources, self.book
        gone = self._feats_of({f"{field}.": gain for field, gain in self.logged_heroes.items()})
        if self.takes_all_built:
            gone = [*self._feats_of({"": sources.pop("")}), *gone]
        feats = [feat for feat in self._feats_of(sources) if feat.held or as_slug(feat.title) != FREE_FEAT]
        attack = add_up(self.career.terms("attack")) + sum(each.class_bonuses.attack for each in self.gains.values())
        attack += self.built.class_bonuses.attack if self._keeps_bonus("attack") else 0
        usable = [
            f for f in feats if not f.held or not (f.held.repeated or f.held.feat.needs_base_attack > max(attack, 0))
        ]
        first = [feat for feat in usable if self._is_kept_first("keep_feats", as_slug(feat.title), feat.title)]
        hero_starting = self._hero_starting_feats(usable) - {feat.field for feat in first}
        if self.built.class_levels:
            lists = allowances.class_feats(self.career)
            open_slots = allowances.feats_by_level(self.level, book) + allowances.bonus_feats(self.career)
        else:
            lists, open_slots = ClassFeats([], []), allowances.most_feats_with_any_class(self.levels, book)
        options = {*lists.fixed, *(option for pick in lists.picks for option in pick.options)}
        names = {option[0] for option in options} | {as_slug(option_title(option, book)) for option in options}
        from_lists: list[_Feat] = []
        kept = set()
        for feat in {feat.field: feat for feat in (*first, *usable)}.values():
            if len(from_lists) < lists.slots and feat.slug in names and not self._left_over([*from_lists, feat], lists):
                from_lists.append(feat)
            elif open_slots and feat.field not in hero_starting:
                open_slots -= 1
            else:
                continue
            kept.add(feat.field)
        gone = [*(feat for feat in feats if feat.field not in kept), *gone]
        self.lost_rows.update(feat.field for feat in gone)
        self.lost["feats"] = [feat.title for feat in gone]

    def _hero_starting_feats(self, feats: list[_Feat]) -> set[str]:
        """Return the fields of the feats that came with the Hero classes that it was built with."""
        if not self.takes_built:
            return set()
        heroes = [row.class_slug for row in self.built.class_levels if self.book.classes[row.class_slug].kind == "hero"]
        left_over = self._left_over(feats, allowances.starting_feats(heroes, self.book))
        return {feat.field for feat in feats} - left_over

    def _left_over(self, feats: list[_Feat], lists: ClassFeats) -> set[str]:
        """Return the fields of the feats that find no slot in `lists`."""
        chosen, typed = [feat.held for feat in feats if feat.held], [feat.slug for feat in feats if not feat.held]
        lists.fill(chosen, typed, self.book)
        return {feat.field for feat in feats if (feat.held in chosen if feat.held else feat.slug in typed)}

    def _drop_ranks(self) -> None:
        """Keep the ranks that the remaining skill points buy, the picked skills first, and drop the rest."""
        book, had, titles = self.book, Counter[str](), dict[str, str]()
        for source in [*self._sources.values(), *self.logged_heroes.values()]:
            for key, title, ranks in _ranks_of(source, book):
                had[key] += ranks
                titles.setdefault(key, title)
        if self.takes_all_built:
            self.built = _limit_ranks(self.built, Counter()).model_copy(update={"unspent_skill_points": 0})
        held = Counter[str]()
        for source in self._sources.values():
            for key, _, ranks in _ranks_of(source, book):
                held[key] += ranks
        # In the sheet's order, because a database need not keep the order of a map's keys.
        order = {slug: place for place, slug in enumerate(book.skills)}
        listed = sorted(+had, key=lambda key: order[key.partition(":")[0]])
        first = [key for key in listed if held[key] and self._is_kept_first("keep_skills", key, titles[key])]
        is_classed = bool(self.built.class_levels)
        own = allowances.class_skills_of(self.career, self.built.class_skills, wiped=True).slugs
        shares = allowances.points_by_stretch(self.career)
        points = sum(each * times for stretch, each, times in shares if stretch.of or not is_classed)
        kept = Counter[str]()
        for key in dict.fromkeys([*first, *listed]):
            cost = book.constants.cross_class_factor if is_classed and key.partition(":")[0] not in own else 1
            kept[key] = min(held[key], (self.level + book.constants.ranks_over_level) // cost, points // cost)
            points -= kept[key] * cost
        self.lost["ranks"] = [f"{titles[key]} {number(had[key] - kept[key])}" for key in listed if had[key] > kept[key]]
        unspent = min(self.built.unspent_skill_points, points)
        self.built = _limit_ranks(self.built, kept).model_copy(update={"unspent_skill_points": unspent})
        self.gains = {field: _limit_ranks(gain, kept) for field, gain in self.gains.items()}

    def _keeps_bonus(self, key: str) -> bool:
        return not self.takes_built or (not self.takes_all_built and key in self.wipe.keep_bonuses)

    def _drop_typed(self) -> None:
        """Drop the typed Hero classes, and the typed bonuses that the wipe does not keep."""
        built, book = self.built, self.book
        heroes = [slug for slug, row in book.classes.items() if row.kind == "hero"]
        for index, name in enumerate(built.classes):
            if self.takes_all_built or any(f"-{slug}-" in f"-{as_slug(name)}-" for slug in heroes):
                self.lost_rows.add(f"classes.{index}")
                self.lost["typed"].append(name)
        bonuses = [
            *((name, name, bonus) for name, bonus in built.class_bonuses),
            *((slug, row.name, built.skill_bonuses.get(slug, 0)) for slug, row in book.skills.items()),
        ]
        for key, name, bonus in bonuses:
            if bonus and not self.takes_all_built:
                self.choices["keep_bonuses"][key] = f"{name[0].upper()}{name[1:]} {signed(bonus)}"
            if bonus and not self._keeps_bonus(key):
                self.lost["typed"].append(f"{name} {signed(bonus)}")
        kept = {
            "class_bonuses": ClassBonuses(**{key: each for key, each in built.class_bonuses if self._keeps_bonus(key)}),
            "skill_bonuses": {key: each for key, each in built.skill_bonuses.items() if self._keeps_bonus(key)},
        }
        self.built = built.model_copy(update=kept)


def _short_list(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {number(more)} more" if more > 0 else "")


def _ranks_of(source: Design | Level, book: Book) -> Iterator[tuple[str, str, int]]:
    """Yield the key, title and ranks of each skill and speciality of a design or a logged level."""
    yield from ((slug, book.skills[slug].name, ranks) for slug, ranks in source.skills.items())
    yield from ((speciality_key(row), speciality_title(row, book), row.ranks) for row in source.specialities)


def _limit_ranks(source: SourceT, allowed: Counter[str]) -> SourceT:
    """Return the source with no more ranks than are allowed, and subtract those that it keeps from `allowed`."""

    def drawn(key: str, ranks: int) -> int:
        ranks = min(ranks, allowed[key])
        allowed[key] -= ranks
        return ranks

    skills = {slug: drawn(slug, ranks) for slug, ranks in source.skills.items()}
    # Each row keeps its place, since a problem names it by that.
    rows = (row.model_copy(update={"ranks": drawn(speciality_key(row), row.ranks)}) for row in source.specialities)
    return source.model_copy(update={"skills": skills, "specialities": tuple(rows)})
