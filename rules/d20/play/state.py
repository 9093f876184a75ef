"""What hits, repairs and passing rounds do to a d20 droid. `damage` is the wounds that it has lost."""

from rules.d20.rulebook import Book
from rules.play.state import State, Status, effect
from rules.wording import counted, number

# The keys of its counts.
VITALITY = "vitality_lost"
SHIELD = "shield_on"
LOST_THIS_ROUND = "wounds_lost_this_round"
SAVE_DC = "save_dc"
SINCE_MAINTENANCE = "days_since_maintenance"
SINCE_RECHARGE = "days_since_recharge"

SHUT_DOWN = "shut-down"


class D20State(State[Book]):
    unit_of_damage = "wounds"

    @property
    def wounds(self) -> int:
        return self.figures["wounds"] - self.damage

    @property
    def vitality(self) -> int:
        return max(self.figures["vitality"] - self.count(VITALITY), 0)

    @property
    def shield_dr(self) -> int:
        return self.figures["shield_dr"] if self.count(SHIELD) else 0

    @property
    def fatigued(self) -> bool:
        return self.damage > 0 or bool(self.having("fatigued"))

    @property
    def failing(self) -> bool:
        """Return whether it is disabled and still losing wounds each round."""
        return self.status == "disabled" and self.wounds <= 0 and not self.having(SHUT_DOWN)

    def status_by_rules(self) -> Status:
        if self.wounds <= self.book.play.destroyed_at:
            return "destroyed"
        return "active" if self.wounds > 0 else "disabled"

    def status_text(self) -> str:
        if self.failing:
            return f"Disabled, and losing {counted(self.book.play.bleeding, 'wound')} a round until it is shut down"
        return super().status_text()

    @effect
    def hit(self, amount: int, critical: bool = False) -> None:
        """Take a hit: the shield cuts it, vitality takes what it can, armor cuts the rest, and wounds take that."""
        amount -= self._reduce(amount, self.shield_dr, "The shield")
        if not critical and (absorbed := min(amount, self.vitality)):
            amount -= absorbed
            self.add(VITALITY, absorbed)
            self.say(f"It loses {number(absorbed)} vitality, leaving {number(self.vitality)}.")
        amount -= self._reduce(amount, self.figures["damage_reduction"], "Its armor")
        if not amount:
            self.say("It loses no wounds.")
            return
        if critical and not self.figures["hero_levels"] and amount < self.wounds - self.book.play.ordinary_critical:
            amount = self.wounds - self.book.play.ordinary_critical
            self.say(f"With no Hero level, a critical hit drops it to {number(self.book.play.ordinary_critical)}.")
        self._lose_wounds(amount)

    @effect
    def repair(self, amount: int) -> None:
        was_down = self.wounds <= 0
        super().repair(amount)
        self._after_healing(was_down)

    @effect
    def set_by_hand(self, key: str, value: int) -> None:
        was_down = self.wounds <= 0
        self.put(key, value)
        self._after_healing(was_down)

    @effect
    def next_round(self) -> None:
        super().next_round()
        self.put(LOST_THIS_ROUND, 0)
        if self.failing:
            self.add("damage", self.book.play.bleeding)
            self.say(f"It has not been shut down, so its wounds fall to {number(self.wounds)}.")
        elif self.status == "disabled" and self.having(SHUT_DOWN):
            # Saying so keeps the round in the log, where an undo of the shutdown will need it.
            self.say("It is shut down, so it loses no more wounds.")

    @effect
    def end_encounter(self) -> None:
        super().end_encounter()
        self.put(LOST_THIS_ROUND, 0)
        self.put(SAVE_DC, 0)

    @effect
    def rest(self, hours: int) -> None:
        was = self.vitality
        self.put(VITALITY, min(self.count(VITALITY), self.figures["vitality"]))
        self.add(VITALITY, -hours * self.figures["level"] * self.book.play.vitality_an_hour)
        self.put(LOST_THIS_ROUND, 0)
        self.say(f"It regains {number(self.vitality - was)} vitality. Only Repair mends wounds.")

    @effect
    def settle_save(self, rounds_out: int) -> None:
        """Settle the save to stay up. `rounds_out` is 0 if it passed."""
        if not self.count(SAVE_DC):
            self.say("No save is owed, so the roll does nothing.")
            return
        self.put(SAVE_DC, 0)
        self.say(f"It is knocked out for {counted(rounds_out, 'round')}." if rounds_out else "It stays up.")
        if rounds_out:
            out = self.book.conditions["knocked-out"]
            self.afflict(out.slug, out.name, out.slug, rounds_out)

    @effect
    def pass_days(self, days: int) -> None:
        for key, every, need in (
            (SINCE_MAINTENANCE, self.book.play.maintenance_days, "Maintenance"),
            (SINCE_RECHARGE, self.book.play.recharge_days, "A recharge"),
        ):
            self.add(key, days)
            left = every - self.count(key)
            self.say(f"{need} is due in {counted(left, 'day')}." if left > 0 else f"{need} is due now.")

    def _reduce(self, amount: int, reduction: int, by: str) -> int:
        """Return how much of a hit a damage reduction stops, and say so."""
        if stopped := min(amount, reduction):
            self.say(f"{by} (DR {number(reduction)}) stops {number(stopped)}.")
        return stopped

    def _lose_wounds(self, amount: int) -> None:
        self.add("damage", amount)
        self.add(LOST_THIS_ROUND, amount)
        self.say(f"It loses {counted(amount, 'wound')}, leaving {number(self.wounds)}.")
        self.put(SAVE_DC, self.book.play.wound_save_dc + self.count(LOST_THIS_ROUND) if self.wounds > 0 else 0)
        if self.wounds > 0:
            self.say(f"It is fatigued, and needs a DC {number(self.count(SAVE_DC))} Fortitude save to stay up.")

    def _after_healing(self, was_down: bool) -> None:
        """End the shutdown if it is up again, and any owed save if it has all its wounds."""
        if was_down and self.wounds > 0:
            self.lift(SHUT_DOWN)
        if not self.damage:
            self.put(SAVE_DC, 0)
            self.put(LOST_THIS_ROUND, 0)
