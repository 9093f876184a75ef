"""What hits and repairs do to a drone. `damage` is the hit points lost. One with no Saga character has none to lose."""

from rules.drone.play.rulebook import Step
from rules.drone.rulebook import Book
from rules.play.state import Condition, State, Status, effect
from rules.wording import counted, number

# The keys of its counts. One that ends in a colon is followed by the key of a system, a mode or a weapon.
STEP = "condition_step"
PERSISTENT = "persistent_steps"
SHIELD = "shield_lost"
FORCE_POINTS = "force_points_spent"
HOURS = "hours_since_charge"
POWER_CHECKS = "power_checks"
SECOND_WINDS = "second_winds_used"
WINDED = "second_wind_this_encounter"
HOURS_WINDED = "hours_since_second_wind"
BRACED = "braced"
POINT_BLANK = "point_blank"
MODE = "mode:"
SHOTS = "shots_fired:"
REDUCTION = "reduction:"
ENGAGED = "engaged:"
CHECKS = "endurance_checks:"

DESTROYED = "destroyed"
HELPLESS = "helpless"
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
        """Return the step of the condition track that it is on."""
        return list(self.book.track.values())[self.count(STEP)]

    @property
    def shield(self) -> int:
        return max(self.figures.get("shield_rating", 0) - self.count(SHIELD), 0)

    @property
    def defense_penalty(self) -> int:
        """Return what the track takes from defenses and the threshold. At its last step it is helpless instead."""
        return 0 if self.count(STEP) == self.last_step else self.step.penalty

    @property
    def is_helpless(self) -> bool:
        return self.status != "active" or bool(self.having(HELPLESS))

    @property
    def drained(self) -> bool:
        """Return whether it has lost all its hit points."""
        return self.has_hit_points and not self.hit_points

    def power_checks_owed(self, charge_hours: int) -> int:
        """Count the hours without a charge for which it has not yet made an Endurance check."""
        return max(self.count(HOURS) - charge_hours - self.count(POWER_CHECKS), 0)

    def why_no_second_wind(self, a_day: int) -> str:
        """Return why it cannot catch a second wind now, or "" if it can."""
        if not a_day:
            return "Only a droid with a heroic level has a second wind."
        if self.count(WINDED):
            return "It has had a second wind in this encounter."
        if self.count(SECOND_WINDS) >= a_day:
            return "It has no second wind left today."
        most = self.figures["hit_points"] * self.book.play.second_wind_at_percent // 100
        return f"It must be down to {counted(most, 'hit point')} or fewer." if self.hit_points > most else ""

    def status_by_rules(self) -> Status:
        if self.having(DESTROYED):
            return "destroyed"
        return "disabled" if self.drained or self.count(STEP) == self.last_step else "active"

    @effect
    def take_hit(self, amount: int, ion: bool, reduction: int, beats_threshold: int) -> None:
        self._suffer(amount, ion, reduction, self.defense_penalty - beats_threshold)

    @effect
    def hit(self, amount: int, ion: bool = False) -> None:
        """Take a hit as stored events did before `take_hit`, when the track's last step lowered the threshold."""
        self._suffer(amount, ion, 0, self.step.penalty)

    @effect
    def second_wind(self, a_day: int) -> None:
        if reason := self.why_no_second_wind(a_day):
            self.say(f"{reason} It gets nothing back.")
            return
        self.add(SECOND_WINDS, 1)
        self.put(WINDED, 1)
        self.repair(self.figures["hit_points"] * self.book.play.second_wind_percent // 100)

    @effect
    def fire(self, key: str, shots: int) -> None:
        """Count the shots that a weapon has used."""
        self.add(SHOTS + key, shots)
        self.say(f"It uses {counted(shots, 'shot')}, which makes {number(self.count(SHOTS + key))} in all.")

    @effect
    def destroy(self) -> None:
        self.afflict(DESTROYED, self.book.conditions[DESTROYED].name, DESTROYED)

    @effect
    def move(self, steps: int, persistent: bool = False) -> None:
        """Move it down the condition track, or up it for a negative number."""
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
        """Apply a successful Mechanics check: end persistent conditions and repair hit points."""
        if self.count(PERSISTENT):
            self.put(PERSISTENT, 0)
            self.say("Its persistent conditions end.")
        self.lift(JURY_RIGGED)
        if self.has_hit_points:
            self.repair(amount)
        self._revive()

    @effect
    def jury_rig(self, amount: int) -> None:
        if self.status != "disabled":
            self.say(f"It is {self.status}, so the jury-rig does nothing.")
            return
        self._drop_excess()
        super().repair(amount)
        self.move(-self.book.play.jury_rig_steps)
        self.afflict(JURY_RIGGED, self.book.conditions[JURY_RIGGED].name, JURY_RIGGED, until="encounter")

    @effect
    def recover(self) -> None:
        if self.count(PERSISTENT):
            self.say("It cannot recover until its persistent condition is repaired.")
            return
        self.say("It spends three swift actions." if self.count(STEP) else "It is already at the top of the track.")
        self.move(-1)

    @effect
    def hold_out(self, key: str) -> None:
        """Count a passed check on a limited system."""
        self.add(CHECKS + key, 1)
        self.say(f"It holds. The next check is DC {number(self.book.play.limited_dc + self.count(CHECKS + key))}.")

    @effect
    def tell_shield(self) -> None:
        self.say(f"Its shield’s rating is {number(self.shield)}.")

    @effect
    def cheat_death(self) -> None:
        """Spend a Force Point to be disabled instead of destroyed."""
        if self.having(DESTROYED):
            self.add(FORCE_POINTS, 1)
            self.lift(DESTROYED)
        else:
            self.say("It is not destroyed, so it keeps the Force Point.")

    @effect
    def pass_hours(self, hours: int, charge_hours: int) -> None:
        self.add(HOURS, hours)
        self.put(HOURS_WINDED, self.count(HOURS_WINDED) + hours if self.count(SECOND_WINDS) else 0)
        if self.count(HOURS_WINDED) >= self.book.play.second_wind_hours:
            self.forget(SECOND_WINDS, WINDED, HOURS_WINDED)
            self.say("A day has passed, so it has its second winds again.")
        if owed := self.power_checks_owed(charge_hours):
            self.say(f"Its charge has run out, so it must make {counted(owed, 'Endurance check')}.")
        else:
            self.say(f"It has charge for {counted(max(charge_hours - self.count(HOURS), 0), 'hour')}.")

    @effect
    def settle_power_check(self, passed: bool, charge_hours: int) -> None:
        if not self.power_checks_owed(charge_hours):
            self.say("No check is owed, so the roll does nothing.")
            return
        self.add(POWER_CHECKS, 1)
        if not passed:
            self.move(1, persistent=True)

    @effect
    def set_by_hand(self, key: str, value: int) -> None:
        was_drained = self.drained
        self.put(key, value)
        if key == SECOND_WINDS and not value:
            self.forget(WINDED, HOURS_WINDED)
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
        """Turn a switch on or off. Engaging an exclusive system disengages the others."""
        if on and key.startswith(ENGAGED):
            self.forget(ENGAGED)
        self.put(key, int(on))

    @effect
    def end_encounter(self) -> None:
        super().end_encounter()
        self.forget(CHECKS, WINDED, BRACED)

    def run_out(self, condition: Condition) -> None:
        super().run_out(condition)
        if condition.slug == JURY_RIGGED:
            self.put(STEP, self.last_step)

    def _suffer(self, amount: int, ion: bool, reduction: int, threshold_change: int) -> None:
        """Take a hit through the shield and damage reduction, then move down the track if it reaches the threshold."""
        if not self.has_hit_points:
            super().hit(amount)
            return
        amount = self._past_shield(amount)
        if stopped := min(amount, reduction):
            self.say(f"Damage reduction stops {number(stopped)}.")
            amount -= stopped
        lost = min(amount // 2 if ion else amount, self.hit_points)
        threshold = self.figures["threshold"] + threshold_change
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

    def _past_shield(self, amount: int) -> int:
        """Return the damage that gets past the shield, and weaken the shield if the hit reaches its rating."""
        if not (rating := self.shield):
            return amount
        self.say(f"The shield stops {number(min(amount, rating))}.")
        if amount >= rating:
            self.add(SHIELD, min(self.book.play.shield_step, rating))
            self.say(f"Its rating falls to {number(self.shield)}.")
        return max(amount - rating, 0)

    def _revive(self) -> None:
        """Move it up from the track's last step, if it has hit points."""
        if self.count(STEP) == self.last_step and not self.drained:
            self.move(-1)

    def _drop_excess(self) -> None:
        """Lower its damage to its hit points, since a new revision may have fewer than were lost."""
        self.put("damage", min(self.damage, self.figures.get("hit_points", self.damage)))
