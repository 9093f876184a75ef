"""What hits do to an android. `damage` is what has passed its armour."""

from rules.android.rulebook import Book
from rules.play.state import State, Status, effect
from rules.wording import number

# The keys of its counts. The last three are followed by a weapon's key, or an arm.
BRAIN_DAMAGE = "brain_damage"
CRITICALS_TO_TYPE = "criticals_to_type"
SHOTS = "shots_fired:"
FIRED = "fired_this_turn:"
ARM_WORKS = "arm_works_this_turn:"

NO_POWER = "no-power"


class AndroidState(State[Book]):
    def status_by_rules(self) -> Status:
        if self.damage and self.damage >= self.figures["damage"]:
            return "destroyed"
        return "disabled" if self.having(NO_POWER) else "active"

    def past_armour(self, amount: int) -> int:
        """Return how much of a hit gets through its armour."""
        return max(amount - self.figures["armour"], 0)

    @effect
    def hit(self, amount: int) -> None:
        taken = self.past_armour(amount)
        if taken < amount:
            self.say(f"Its armour stops {number(amount - taken)}.")
        self.add("damage", taken)
        self.say(f"It takes {number(taken)} damage, leaving {number(max(self.figures['damage'] - self.damage, 0))}.")

    @effect
    def lose_skill(self, amount: int, skill: int) -> None:
        """Add brain damage. `skill` is its skill before any damage in play."""
        self.add(BRAIN_DAMAGE, amount)
        self.say(f"Its skill falls to {number(max(skill - self.count(BRAIN_DAMAGE), 0))}.")

    @effect
    def next_round(self) -> None:
        super().next_round()
        self.forget(FIRED, ARM_WORKS)

    @effect
    def end_encounter(self) -> None:
        super().end_encounter()
        self.forget(FIRED, ARM_WORKS)

    @effect
    def reload(self) -> None:
        self.forget(SHOTS)
