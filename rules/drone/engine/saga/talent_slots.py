"""Which class's slot each picked talent fills. Typed talents fit any slot, so they take what is left."""

from rules.drone.engine.saga.character import Character
from rules.drone.saga.rulebook import CharacterClass, Talent


def talents_from(each: CharacterClass, levels: int) -> int:
    """Return how many talents a class gives. The first comes with its first level."""
    return -(-levels // each.levels_per_talent) if each.levels_per_talent else 0


def fits_any_slot(droid: Character, talent: Talent) -> bool:
    return not talent.tree or droid.book.trees[talent.tree].degree == droid.saga.degree


def is_offered(droid: Character, talent: Talent) -> bool:
    """Return whether any of its classes could take this talent, given a free slot."""
    return fits_any_slot(droid, talent) or any(talent.tree in each.trees for each, _ in droid.classes)


class Seating:
    """Its picked talents, each in a slot of a class that offers its tree, with as few left out as can be."""

    def __init__(self, droid: Character) -> None:
        self.droid = droid
        # Classes with the same trees share their slots.
        self.room: dict[tuple[str, ...], int] = {}
        for each, levels in droid.classes:
            self.room[each.trees] = self.room.get(each.trees, 0) + talents_from(each, levels)
        self.seated: dict[tuple[str, ...], list[str]] = {trees: [] for trees in self.room}
        talents = enumerate(droid.book.talents[row.talent] for row in droid.saga.picked_talents)
        bound = [(index, talent.tree) for index, talent in talents if not fits_any_slot(droid, talent)]
        # The rows of `picked_talents` that no slot is left for.
        self.left_out = {index for index, tree in bound if not self._seat(tree, self.seated, set())}

    def has_room(self, talent: Talent) -> bool:
        """Return whether a class that offers this talent could free a slot for it."""
        trial = {trees: [*held] for trees, held in self.seated.items()}
        return fits_any_slot(self.droid, talent) or self._seat(talent.tree, trial, set())

    def _seat(self, tree: str, seated: dict[tuple[str, ...], list[str]], tried: set[tuple[str, ...]]) -> bool:
        """Put a talent of this tree in a slot, moving others to another class's slots if need be."""
        for trees, held in seated.items():
            if tree not in trees or trees in tried:
                continue
            tried.add(trees)
            if len(held) >= self.room[trees]:
                moved = next((other for other in dict.fromkeys(held) if self._seat(other, seated, tried)), None)
                if moved is None:
                    continue
                held.remove(moved)
            held.append(tree)
            return True
        return False


def open_talent_slots(droid: Character) -> dict[str, int]:
    """Return, for each class with any, the most talents that could still go in its slots."""
    seating, saga = Seating(droid), droid.saga
    spare = sum(seating.room.values()) - len(saga.picked_talents) - len(saga.talents)
    free = {
        each.slug: min(seating.room[each.trees] - len(seating.seated[each.trees]), talents_from(each, levels), spare)
        for each, levels in droid.classes
    }
    return {slug: count for slug, count in free.items() if count > 0}
