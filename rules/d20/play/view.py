"""What a d20 droid's play page shows and offers."""

from collections.abc import Iterator, Mapping

from rules.d20.engine.combat import other_speeds
from rules.d20.play.actions import ACTIONS, time_to_make
from rules.d20.play.attacks import Weapon, attack
from rules.d20.play.records import RECORDS, equipment_options
from rules.d20.play.state import SAVE_DC, SHIELD, SINCE_MAINTENANCE, SINCE_RECHARGE, VITALITY, D20State
from rules.d20.play.unit import Bonus, D20Unit
from rules.dice.codes import dice_in
from rules.play.gauges import Gauge, countdown, time_left
from rules.play.rolls import reasons
from rules.play.view import DEFENSE, ConditionView, Group, Offer, Toggle, skill_groups
from rules.result import Figure
from rules.rulebook import Row
from rules.sums import add_up
from rules.wording import number, signed

# For each upkeep action: the condition that it ends, the button beside that, and what the condition means.
UPKEEP = {
    "maintenance": ("Maintenance due", "Maintain", "It needs half an hour switched off."),
    "recharge": ("Recharge due", "Recharge", "Its month’s charge has run out."),
}


class D20Play(D20Unit):
    own_actions = (attack, *ACTIONS)
    records = RECORDS

    def gauges(self, state: D20State) -> Iterator[Gauge]:
        play = self.book.play
        if self.figures["vitality"] > 0:
            yield Gauge(VITALITY, "Vitality", self.figures["vitality"], counts_down=True, main=True)
        yield Gauge("damage", "Wounds", self.figures["wounds"], counts_down=True, capped=False, main=True)
        if state.count(SAVE_DC):
            yield Gauge(SAVE_DC, "Fortitude save DC")
        yield countdown(SINCE_MAINTENANCE, "Days to maintenance", play.maintenance_days, "day")
        yield countdown(SINCE_RECHARGE, "Days to recharge", play.recharge_days, "day")

    def known_conditions(self) -> Mapping[str, Row]:
        return self.book.conditions

    def implied_conditions(self, state: D20State) -> Iterator[ConditionView]:
        """Yield the conditions that follow from its wounds and the days passed, which nobody sets by hand."""
        if state.damage and state.status == "active" and not state.having("fatigued"):
            row = self.book.conditions["fatigued"]
            yield ConditionView(row.slug, row.name, row.description, "While it is wounded")
        for action, left in self._days_to_upkeep(state).items():
            if left <= 0:
                name, button, effect = UPKEEP[action]
                overdue = time_left(left, "day") if left else ""
                yield ConditionView(f"{action}-due", name, effect, overdue, self.offer(action, button))

    def toggles(self, state: D20State) -> Iterator[Toggle]:
        if dr := self.figures["shield_dr"]:
            note = f"It stops {number(dr)} of each hit, and allows only a {self.book.play.shield_step_m} m step."
            yield self.toggle(state, SHIELD, "Shield", note)

    def traits(self) -> Iterator[Figure]:
        """Yield its feats, each with its description if it is a listed one."""
        yield from (Figure(held.title, held.feat.description) for held in self.droid.feats.held)
        yield from (Figure(name, "") for name in self.droid.typed_feats.values())

    def facts(self, state: D20State) -> Iterator[Figure]:
        """Yield its Defense, damage reduction and speeds as they now stand."""
        defense, lost, speed = self.totals["defense"], self.defense_lost(state), self.totals["speed"]
        why = f"{number(defense)} − {lost} fatigued" if lost else ""
        yield Figure("Defense", number(defense - lost), why, "taking-damage", key=DEFENSE)
        if dr := self.figures["damage_reduction"]:
            yield Figure("DR", number(dr), "Against wound damage", "taking-damage")
        step = self.book.play.shield_step_m
        if state.shield_dr and speed > step:
            yield Figure("Speed", f"{step} m", "A single step, while the shield is on", "armor")
        else:
            yield Figure("Speed", f"{number(speed)} m", rule="speed")
            yield from other_speeds(self.droid)

    def due(self, state: D20State) -> Iterator[Offer]:
        """Yield the buttons for what is waiting to be rolled: a shutdown, or a save to stay up."""
        if state.failing:
            yield self.offer("shut_down", detail=f"DC {self.book.play.shutdown_dc}")
        if state.count(SAVE_DC) and state.status == "active":
            detail = f"{signed(self.totals['fortitude'])} against DC {number(state.count(SAVE_DC))}"
            yield self.offer("wound_save", detail=detail)

    def attacks(self, state: D20State) -> Iterator[Offer]:
        return (self._attack(state, key, weapon) for key, weapon in self.weapons.items())

    def groups(self, state: D20State) -> Iterator[Group]:
        """Yield the buttons for initiative and saves, and those for skills."""
        terms = self.initiative_terms(state)
        initiative = self.offer("initiative", detail=signed(add_up(terms)), note=reasons(terms[1:]))
        yield Group("saves", "Initiative and saves", (initiative, *self._checks(state, "save", self.saves)))
        skills = dict(zip(self.skills, self._checks(state, "skill", self.skills), strict=True))
        yield from skill_groups(skills, self.improved_skills)

    def downtime(self, state: D20State) -> Iterator[Offer]:
        """Yield the buttons for use between fights: repair, rest, upkeep, and the checks to make it."""
        modifier = self.totals["repair_modifier"]
        note = f"{signed(modifier)} for its age and design" if modifier else ""
        yield self.offer("repair_check", detail=f"DC {self.book.play.repair_dc}", note=note)
        if self.figures["vitality"] > 0:
            yield self.offer("rest")
        for action, left in self._days_to_upkeep(state).items():
            yield self.offer(action, detail=time_left(left, "day").capitalize())
        yield self.offer("pass_days")
        for step in ("design", "construction"):
            detail = f"DC {number(self.totals[f'{step}_dc'])}, {time_to_make(self, step)}"
            yield self.offer("making", f"{step.capitalize()} check", detail, what=step)

    def record_offers(self) -> Iterator[Offer]:
        """Yield the buttons that add to its service log: Award XP, and the three ways to buy."""
        yield self.offer("award_xp", detail=f"{number(self.totals['earned_xp'])} earned")
        yield self.offer("buy", change={"item": {"kind": "choice", "options": equipment_options(self)}})
        yield from map(self.offer, ("buy_weapon", "buy_other"))

    def _days_to_upkeep(self, state: D20State) -> dict[str, int]:
        """Return the days until each upkeep action is due, which are negative once it is overdue."""
        return {
            "maintenance": self.book.play.maintenance_days - state.count(SINCE_MAINTENANCE),
            "recharge": self.book.play.recharge_days - state.count(SINCE_RECHARGE),
        }

    def _checks(self, state: D20State, action: str, bonuses: Mapping[str, Bonus]) -> Iterator[Offer]:
        """Yield a button for each of these saves or skills."""
        for key, bonus in bonuses.items():
            terms = self.terms(state, bonus)
            yield self.offer(action, bonus.name, signed(add_up(terms)), note=reasons(terms[1:]), what=key)

    def _attack(self, state: D20State, key: str, weapon: Weapon) -> Offer:
        """Return the button that attacks with this weapon."""
        code, tired = dice_in(weapon["damage"]), self.fatigue(state, "dex")
        damage = code.adding(self.strength_to_damage(state, weapon).value).shown if code else weapon["damage"]
        if weapon["use"] == "area":
            unasked = ("modifier", "defense", "distance", "mode", "off_hand")
            return self.offer("attack", weapon["name"], f"DC {weapon['save_dc']} · {damage}", without=unasked, what=key)
        modes = [("single", "One attack")]
        modes += [("full", "Full attack")] * (len(weapon["full_attack"]) > 1)
        modes += [("multifire", "Multifire")] * bool(weapon.get("multifire"))
        asked = {"distance": weapon["range_m"], "mode": len(modes) > 1, "off_hand": weapon["use"] == "melee"}
        return self.offer(
            "attack",
            weapon["name"],
            " · ".join(filter(None, [signed((weapon["bonus"] or 0) + tired.value), damage])),
            note=reasons([tired]),
            without=[name for name, applies in asked.items() if not applies],
            change={"mode": {"options": tuple(modes)}},
            what=key,
        )
