"""What hits, injuries and repairs do to an FFG droid. `damage` is its wounds, or its whole group's."""

from dataclasses import replace

from rules.ffg.play.rulebook import Injury
from rules.ffg.rulebook import Book
from rules.play.state import Condition, State, Status, effect
from rules.wording import counted, number

# The keys of its counts.
STRAIN = "strain"
CRITICALS_OWED = "criticals_owed"
PATCHES = "patches_used"
REPAIRED = "repaired_this_encounter"
CORE_USED = "erratic_core_used"
DESPAIR = "despair_to_spend"
# Followed by a weapon's key.
AMMO = "ammo_used:"
# Followed by the slug of a talent or an implant.
TALENT_ON, IMPLANT_ON, ELSEWHERE = "talent_on:", "implant_on:", "elsewhere:"
SURGE_USED = "surge_override_used"

# An injury's `until` once its effect has ended. It still adds to later rolls until it is healed.
OVER = "over"
# The slug of a Gruesome Injury's loss, which outlasts the injury.
LOST_FOR_GOOD = "lost-for-good"
DEAD, NIGH, BLEEDING = "dead", "the-end-is-nigh", "bleeding-out"
CYBERNETICS_OFF = "cybernetics-off"
# The slug of the condition that keeps a Slow-Firing weapon out of use.
COOLING = "slow-firing"


class FfgState(State[Book]):
    """An FFG droid's state. In its figures, `strain` is 0 unless it is a nemesis, and `members` unless a minion."""

    unit_of_damage = "wounds"

    @property
    def threshold(self) -> int:
        """Return its wound threshold, or its whole group's."""
        return self.figures["wounds"] * max(self.figures["members"], 1)

    @property
    def standing(self) -> int:
        """Return how many of a minion group are still up."""
        dropped = max(self.damage - 1, 0) // max(self.figures["wounds"], 1)
        return max(self.figures["members"] - dropped, 0)

    @property
    def soak(self) -> int:
        return self.figures["soak"] - (self.figures.get("implant_soak", 0) if self.having(CYBERNETICS_OFF) else 0)

    @property
    def injuries(self) -> list[Condition]:
        return [each for each in self.conditions if each.slug in self.book.injuries]

    @property
    def active_injuries(self) -> list[Injury]:
        return [self.book.injuries[each.slug] for each in self.injuries if each.until != OVER]

    def has_active_injury(self, slug: str) -> bool:
        return any(injury.slug == slug for injury in self.active_injuries)

    def status_by_rules(self) -> Status:
        if self.having(DEAD):
            return "destroyed"
        down = self.damage > self.threshold or 0 < self.figures["strain"] < self.count(STRAIN)
        return "disabled" if down or self.having("shut-down") else "active"

    def status_text(self) -> str:
        if self.status_by_rules() != "disabled":
            return super().status_text()
        return "Shut down" if self.having("shut-down") else "Incapacitated" if self.figures["strain"] else "Defeated"

    @effect
    def hit(self, amount: int, ignored_soak: int = 0, as_strain: bool = False) -> None:
        """Take what gets past its soak, as wounds or as strain."""
        soak = max(self.soak - ignored_soak, 0)
        if soak < self.soak:
            self.say(f"The weapon cuts its soak from {number(self.soak)} to {number(soak)}.")
        if soak and amount:
            self.say(f"Soak stops {number(min(soak, amount))}.")
        if amount <= soak:
            self.say("Nothing gets through.")
        elif as_strain:
            self.strain(amount - soak)
        else:
            self.wound(amount - soak)

    @effect
    def blast(self, amount: int, ignored_soak: int, as_strain: bool, caught: int) -> None:
        """Take one hit for each member that a Blast catches, of those that stand. Each soaks its own."""
        members, each = min(caught, self.standing), max(amount - max(self.soak - ignored_soak, 0), 0)
        self.say(f"It catches {counted(members, 'member')}, and {number(each)} gets past the soak of each.")
        if members and each:
            (self.strain if as_strain else self.wound)(members * each)

    @effect
    def lose_member(self) -> None:
        """Take a minion's critical. An unhurt group takes 1 more wound, for the hit that must have carried it."""
        self.wound(self.figures["wounds"] + (self.damage == 0))

    @effect
    def repair(self, amount: int) -> None:
        super().repair(amount)
        if amount and self.having(CYBERNETICS_OFF) and self.status != "destroyed":
            self.lift(CYBERNETICS_OFF)
            self.say("Its cybernetics work again.")

    @effect
    def wound(self, amount: int) -> None:
        """Add wounds, and note any minions that drop and any Critical Injuries that must be rolled."""
        was, standing, play = self.damage, self.standing, self.book.play
        self.add("damage", amount)
        if self.figures["strain"]:
            self.put("damage", min(self.damage, max(was, play.most_thresholds * self.threshold)))
        self.say(f"It takes {counted(amount, 'wound')}, and is at {number(self.damage)} of {number(self.threshold)}.")
        if self.standing < standing and self.figures["members"] > 1:
            self.say(f"The group loses {counted(standing - self.standing, 'member')}, leaving {number(self.standing)}.")
        owed = int(bool(self.figures["strain"]) and was <= self.threshold < self.damage)
        if self.has_active_injury(BLEEDING):
            before, after = (max(wounds - self.threshold, 0) // play.bleeding_step for wounds in (was, self.damage))
            owed += after - before
        if owed:
            self.add(CRITICALS_OWED, owed)
            self.say("Its wounds are past its threshold, so it must roll a Critical Injury.")

    @effect
    def strain(self, amount: int) -> None:
        """Add strain to a nemesis, or wounds to any other droid."""
        if self.figures["strain"]:
            self.add(STRAIN, amount)
            now = f"{number(self.count(STRAIN))} of {number(self.figures['strain'])}"
            self.say(f"It takes {number(amount)} strain, and is at {now}.")
        else:
            self.say("Only a nemesis has strain, so it takes that as wounds.")
            self.wound(amount)

    @effect
    def recover(self, amount: int) -> None:
        """Remove this much strain."""
        if recovered := min(amount, self.count(STRAIN)):
            self.add(STRAIN, -recovered)
            self.say(f"It recovers {number(recovered)} strain.")

    @effect
    def recover_all(self) -> None:
        self.recover(self.count(STRAIN))

    @effect
    def exert(self) -> None:
        """Take the strain that an action costs while it is At the Brink."""
        if self.has_active_injury("at-the-brink"):
            self.say("It is At the Brink, so the action costs strain.")
            self.strain(1)

    @effect
    def risk_core(self, despair: int) -> None:
        """Note whether a check gives the GM a Despair to spend on an Erratic Power Core."""
        if not self.count(CORE_USED):
            self.put(DESPAIR, min(despair, 1))
            if despair:
                self.say("The GM may spend the Despair on its Erratic Power Core, to shut it down for the encounter.")

    @effect
    def heal(self, key: str) -> None:
        names = [each.name for each in self.injuries if each.key == key]
        self.say(f"Healed: {names[0]}." if names else "It has no such injury to heal.")
        self.lift(key)

    @effect
    def heal_worst(self, other_than: str) -> None:
        """Remove the worst Critical Injury but the one named."""
        if others := [each for each in self.injuries if each.key != other_than]:
            self.say("The Triumph heals its worst other injury.")
            self.heal(max(others, key=lambda each: self.book.injuries[each.slug].low).key)

    @effect
    def injure(self, key: str, slug: str, part: str = "") -> None:
        """Add a Critical Injury, and apply what it does at once. `part` is any characteristic that it lowers."""
        injury = self.book.injuries[slug]
        name = f"{injury.name} ({self.book.characteristics[part].name})" if part else injury.name
        # The next turn may fall in this round or the next.
        rounds, until = (2, "") if injury.lasts == "turn" else (None, injury.lasts or OVER)
        self.add(CRITICALS_OWED, -1)
        self.afflict(key, name, slug, rounds, until, part)
        self.say(f"{name}. {injury.description}")
        if injury.strain:
            self.strain(injury.strain)
        if slug == "bowled-over":
            self.afflict("prone", self.book.conditions["prone"].name, "prone", until="encounter")
        if slug == "gruesome-injury":
            self.afflict(f"{key}:lost", f"{self.book.characteristics[part].name} −1 for good", LOST_FOR_GOOD, part=part)
        if slug == DEAD:
            self._explode()

    @effect
    def next_round(self) -> None:
        if self.has_active_injury(BLEEDING) and self.status != "destroyed":
            self.say("It is bleeding out.")
            self.wound(1)
            self.strain(1)
        super().next_round()
        self.put(DESPAIR, 0)

    @effect
    def end_encounter(self) -> None:
        super().end_encounter()
        self.expire("check")
        self.put(REPAIRED, 0)
        self.forget(TALENT_ON, IMPLANT_ON, SURGE_USED)
        self.put(DESPAIR, 0)

    def run_out(self, condition: Condition) -> None:
        """End a condition whose time is up. An injury loses its effect, but stays until it is healed."""
        if condition.slug not in self.book.injuries:
            super().run_out(condition)
            return
        over = replace(condition, rounds=None, until=OVER)
        self.conditions = [over if each.key == condition.key else each for each in self.conditions]
        if condition.slug == NIGH:
            self.say("The end has come.")
            self.afflict(DEAD, self.book.injuries[DEAD].name, DEAD, until="healed")
            self._explode()
        else:
            self.say(f"{condition.name} wears off, but counts as an injury until it is healed.")

    def _explode(self) -> None:
        if self.figures["volatile"]:
            self.say(f"Its power core explodes: everyone engaged with it takes {self.book.play.volatile_blast} damage.")
