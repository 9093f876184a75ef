"""What hits and repairs do to a drone. `damage` is the hit points lost. One with no Saga character has none to lose."""

from rules.drone.play.rulebook import Step
from rules.drone.rulebook import Book
from rules.units.state import Condition, State, Status, effect
from rules.wording import counted, number

# The keys of its counts. The last two are followed by a locomotion system's key.
STEP = "condition_step"
PERSISTENT = "persistent_steps"
SHIELD = "shield_lost"
FORCE_POINTS = "force_points_spent"
HOURS = "hours_since_charge"
POWER_CHECKS = "power_checks"
ENGAGED = "engaged:"
CHECKS = "endurance_checks:"

DESTROYED = "destroyed"
JURY_RIGGED = "jury-rigged"
RESTING = "resting"


class DroneState(State[Book]):
    unit_of_damage = "hit points"

    @property
    def has_hit_points(self) -> bool:
        return "hit_points" in self.figures

    @property
    def hit_points(self) -> int:
        return max(self.figures.get("hit_points", 0) - self.damage, 0)

    @property
    def last_step(self) -> int:
        return len(self.book.track) - 1

    @property
    def step(self) -> Step:
        return list(self.book.track.values())[self.count(STEP)]

    @property
    def shield(self) -> int:
        return max(self.figures.get("shield_rating", 0) - self.count(SHIELD), 0)

    @property
    def threshold(self) -> int:
        return self.figures["threshold"] + self.step.penalty

    @property
    def drained(self) -> bool:
        return self.has_hit_points and not self.hit_points

    def status_by_rules(self) -> Status:
        if self.having(DESTROYED):
            return "destroyed"
        return "disabled" if self.drained or self.count(STEP) == self.last_step else "active"

    @effect
    def hit(self, amount: int, ion: bool = False) -> None:
        if not self.has_hit_points:
            super().hit(amount)
            return
        amount = self._past_shield(amount)
        lost, threshold = min(amount // 2 if ion else amount, self.hit_points), self.threshold
        self.add("damage", lost)
        halved = "Ion damage is halved. " if ion and amount else ""
        self.say(f"{halved}It loses {counted(lost, 'hit point')}, leaving {number(self.hit_points)}.")
        if massive := amount > 0 and amount >= threshold:
            self.say(f"The {number(amount)} damage reaches its threshold of {number(threshold)}.")
        if amount and self.drained:
            self.put(STEP, self.last_step)
            if massive and not ion:
                self.destroy()
        elif massive:
            self.move(self.book.play.ion_steps if ion else 1)

    @effect
    def destroy(self) -> None:
        self.afflict(DESTROYED, self.book.conditions[DESTROYED].name, DESTROYED)

    @effect
    def move(self, steps: int, persistent: bool = False) -> None:
        """Down the condition track, or up it for a negative number."""
        was = self.count(STEP)
        self.put(STEP, min(max(was + steps, 0), self.last_step))
        self.put(PERSISTENT, min(self.count(PERSISTENT) + steps * persistent, self.count(STEP)))
        if moved := self.count(STEP) - was:
            how_far = counted(abs(moved), "persistent step" if persistent else "step")
            self.say(f"It moves {how_far} {'down' if moved > 0 else 'up'} the track, to {self.step.name.lower()}.")

    @effect
    def repair(self, amount: int) -> None:
        if not self.has_hit_points and self.status != "destroyed":
            self.say(f"Damage repaired: {number(min(amount, self.damage))}.")
            self.add("damage", -amount)
        else:
            self._drop_excess()
            super().repair(amount)
        if amount and self.status != "destroyed":
            self._revive()

    @effect
    def overhaul(self, amount: int) -> None:
        """A successful Mechanics check."""
        if self.count(PERSISTENT):
            self.put(PERSISTENT, 0)
            self.say("Its persistent conditions end.")
        self.lift(JURY_RIGGED)
        if self.has_hit_points:
            self.repair(amount)
        self._revive()

    @effect
    def jury_rig(self, amount: int) -> None:
        if self.status == "destroyed":
            return
        self._drop_excess()
        super().repair(amount)
        self.move(-self.book.play.jury_rig_steps)
        self.afflict(JURY_RIGGED, self.book.conditions[JURY_RIGGED].name, JURY_RIGGED, until="encounter")

    @effect
    def set_by_hand(self, key: str, value: int) -> None:
        was_drained = self.drained
        self.put(key, value)
        if key == PERSISTENT:
            self.put(STEP, max(self.count(STEP), value))
        if was_drained and not self.drained:
            self.lift(DESTROYED)
            self._revive()
        elif self.drained and not was_drained:
            self.put(STEP, self.last_step)
        self.put(PERSISTENT, min(self.count(PERSISTENT), self.count(STEP)))

    @effect
    def switch(self, key: str, on: bool) -> None:
        if on:
            self.forget(ENGAGED)
        self.put(key, int(on))

    @effect
    def end_encounter(self) -> None:
        super().end_encounter()
        self.forget(CHECKS)

    def run_out(self, condition: Condition) -> None:
        super().run_out(condition)
        if condition.slug == JURY_RIGGED:
            self.put(STEP, self.last_step)

    def _past_shield(self, amount: int) -> int:
        if not (rating := self.shield):
            return amount
        self.say(f"The shield stops {number(min(amount, rating))}.")
        if amount >= rating:
            self.add(SHIELD, min(self.book.play.shield_step, rating))
            self.say(f"Its rating falls to {number(self.shield)}.")
        return max(amount - rating, 0)

    def _revive(self) -> None:
        if self.count(STEP) == self.last_step and not self.drained:
            self.move(-1)

    def _drop_excess(self) -> None:
        """A new revision may have fewer hit points than were lost."""
        self.put("damage", min(self.damage, self.figures.get("hit_points", self.damage)))
