"""What a drone's play page shows and offers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.drone.engine.saga.character import Character
from rules.drone.play.actions import ACTIONS, can_cheat_death, force_points, why_cannot_recover, why_resting
from rules.drone.play.attacks import ATTACKS, attack_terms, why_unusable
from rules.drone.play.hits import Hit, reduction_words
from rules.drone.play.modes import AUTOFIRE, attack_in_modes, point_blank_bonus
from rules.drone.play.state import (
    CHECKS,
    ENGAGED,
    FORCE_POINTS,
    HOURS,
    PERSISTENT,
    POWER_CHECKS,
    SECOND_WINDS,
    SHIELD,
    SHOTS,
    STEP,
    DroneState,
)
from rules.drone.play.switches import feat_switches
from rules.drone.play.traits import talents_and_feats
from rules.drone.play.unit import DroneUnit
from rules.play.gauges import Gauge, countdown, time_left
from rules.play.rolls import reasons
from rules.play.view import DEFENSE, ConditionView, Group, Offer, Toggle, skill_groups
from rules.result import Figure
from rules.rulebook import Row
from rules.sums import Term, add_up
from rules.wording import counted, number, signed, terms


class DronePlay(DroneUnit):
    own_actions = (*ACTIONS, *ATTACKS)

    def gauges(self, state: DroneState) -> Iterator[Gauge]:
        if self.is_saga:
            yield Gauge("damage", "Hit points", self.figures["hit_points"], counts_down=True, main=True)
        else:
            yield Gauge("damage", "Damage", main=True)
        if rating := self.figures.get("shield_rating"):
            yield Gauge(SHIELD, "Shield", rating, counts_down=True, main=True)
        if self._has_track(state):
            names = tuple(step.name for step in self.book.track.values())
            yield Gauge(STEP, "Condition", state.last_step, main=True, steps=names)
            yield Gauge(PERSISTENT, "Persistent steps", state.last_step, folded=not state.count(PERSISTENT))
        for key, system in self.restricted.items():
            if system.limited:
                yield Gauge(CHECKS + key, f"{self.system_name(key)}: checks passed")
        if points := force_points(self):
            yield Gauge(FORCE_POINTS, "Force Points", points, counts_down=True)
        if self.second_winds:
            yield Gauge(SECOND_WINDS, "Second winds", self.second_winds, counts_down=True)
        for key, weapon in self.weapons.items():
            if state.count(SHOTS + key):
                yield Gauge(SHOTS + key, f"{weapon['name']}: shots on autofire")
        if self.is_saga:
            yield countdown(HOURS, "Hours of charge", self.charge_hours, "hour")
        if state.count(POWER_CHECKS):
            yield Gauge(POWER_CHECKS, "Endurance checks since its charge ran out", folded=True)

    def known_conditions(self) -> Mapping[str, Row]:
        return self.book.conditions

    def implied_conditions(self, state: DroneState) -> Iterator[ConditionView]:
        if state.count(PERSISTENT):
            yield ConditionView("persistent", "Persistent condition", "It cannot recover.", "Until it is repaired")
        if self.is_saga and (left := self.charge_hours - state.count(HOURS)) <= 0:
            effect = "Its charge has run out. Each further hour needs an Endurance check."
            overdue = time_left(left, "hour") if left else ""
            yield ConditionView("recharge-due", "Recharge due", effect, overdue, self.offer("recharge"))

    def toggles(self, state: DroneState) -> Iterator[Toggle]:
        for key, system in self.restricted.items():
            if system.exclusive:
                note = self.book.restrictions["exclusive"].in_play
                toggle = self.toggle(state, ENGAGED + key, f"{self.system_name(key)} engaged", note)
                unavailable = "" if toggle.on else why_resting(self, state, key)
                yield replace(toggle, flip=replace(toggle.flip, unavailable=unavailable))
        yield from feat_switches(self, state)

    def facts(self, state: DroneState) -> Iterator[Figure]:
        penalty = state.defense_penalty
        for name in ("reflex", "fortitude", "will", "threshold") if self.is_saga else ():
            is_helpless = name == "reflex" and state.is_helpless
            figure = self.totals["helpless_reflex" if is_helpless else name]
            why = f"{terms(figure, penalty)} for its condition" if penalty else ""
            if is_helpless:
                melee = signed(self.book.play.helpless_melee)
                why = f"Helpless, it has no use of its Dex or of a dodge, and melee attacks on it are {melee}. {why}"
            key = DEFENSE if name == "reflex" else ""
            yield Figure(name.capitalize(), number(figure + penalty), why.strip(), "taking-damage", key=key)
        reductions = [number(always)] if (always := self.totals.get("damage_reduction")) else []
        if reductions := [*reductions, *(reduction_words(self, row) for row in self.reductions)]:
            yield Figure(
                "Damage reduction", "; ".join(reductions), "Only the best that applies counts", "damage-reduction"
            )
        for kind, squares in sorted(self.totals["speeds"].items()):
            halved = state.step.half_speed
            why = "Halved by its condition" if halved else ""
            yield Figure(kind.capitalize(), counted(squares // 2 if halved else squares, "square"), why, "speed")

    def hit_offer(self, state: DroneState) -> Offer:
        if not self.is_saga:
            return self.offer("damage", without=Hit.model_fields.keys() - {"amount"})
        return self.offer("damage", change={"type": {"fold": ""}} if self.reduces_by_type else None)

    def traits(self) -> Iterator[Figure]:
        return talents_and_feats(self.document, self.book)

    def due(self, state: DroneState) -> Iterator[Offer]:
        if can_cheat_death(self, state):
            yield self.offer("force_point", detail="Disabled, not destroyed")
        if state.status == "disabled" and self.is_saga:
            yield self.offer("jury_rig", detail=f"DC {self.book.play.jury_rig_dc}")
        if state.status == "active" and (owed := state.power_checks_owed(self.charge_hours)):
            dc = self.book.play.power_dc + state.count(POWER_CHECKS)
            yield self.offer("power_check", detail=f"DC {number(dc)}; {number(owed)} to roll")

    def attacks(self, state: DroneState) -> Iterator[Offer]:
        for key, weapon in self.weapons.items():
            if key != self.weapon_key(weapon) and weapon["mode"] != AUTOFIRE:
                continue
            made, close = attack_in_modes(self, state, weapon), point_blank_bonus(self, state, weapon)
            bonus = [*attack_terms(self, state, made), close]
            damage = str(made.dice.adding(close.value)) if made.dice else weapon["damage"]
            yield self.offer(
                "attack",
                made.title,
                " · ".join(filter(None, [signed(add_up(bonus)), damage.replace("-", "−"), made.area and "area"])),
                note=reasons(bonus[1:]),
                unavailable=why_unusable(self, state, weapon),
                without=("mode", "braced", *(() if weapon["ranges"] else ("distance",))),
                what=key,
            )
        if self.burrows and self.is_saga:
            yield replace(self._roll_offer("drill", "", self.drill_terms(state)), unavailable=self.cannot_attack(state))
        if self.burrows:
            yield self.offer("drill_hit", detail=str(self.blast or ""), note="Each hit is a persistent step down")

    def groups(self, state: DroneState) -> Iterator[Group]:
        yield Group("actions", "In a fight", tuple(self._in_a_fight(state)))
        usable = self.totals.get("skills", {})
        skills = {
            slug: self._roll_offer("skill", row.name, self.terms(state, row.name, usable[slug]), what=slug)
            for slug, row in self.book.skills.items()
            if slug in usable and slug != "initiative"
        }
        yield from skill_groups(skills, Character.of(self.document, self.book).trained if self.is_saga else ())

    def downtime(self, state: DroneState) -> Iterator[Offer]:
        if self._has_track(state):
            alone = () if "mechanics" in self.totals.get("skills", ()) else ("itself",)
            yield self.offer("repair_check", detail=f"DC {self.book.play.repair_dc}, an hour", without=alone)
        if self.is_saga:
            yield self.offer("recharge", detail=time_left(self.charge_hours - state.count(HOURS), "hour").capitalize())
            yield self.offer("pass_hours")

    def _in_a_fight(self, state: DroneState) -> Iterator[Offer]:
        yield self._roll_offer("initiative", "", self.initiative_terms(state))
        endurance = self.endurance(state)
        for key, system in self.restricted.items():
            if system.limited:
                label = f"Endurance: {self.system_name(key).lower()}"
                offer = self._roll_offer("endurance", label, endurance, self.limited_dc(state, key), what=key)
                yield replace(offer, unavailable=why_resting(self, state, key))
        if self.second_winds and state.damage:
            yield self.offer(
                "second_wind", detail="A swift action", unavailable=state.why_no_second_wind(self.second_winds)
            )
        if state.count(STEP):
            yield self.offer("recover", detail="Three swift actions", unavailable=why_cannot_recover(state))
        if state.count(SHIELD) and self.figures.get("shield_rating"):
            yield self._roll_offer("recharge_shield", "", endurance, self.book.play.shield_dc)
        if self.totals.get("self_destruct"):
            yield self.offer("self_destruct", detail=str(self.blast or ""), note="It destroys the droid")

    def _roll_offer(self, action: str, label: str, bonus: list[Term], dc: int | None = None, what: str = "") -> Offer:
        detail = signed(add_up(bonus)) + ("" if dc is None else f" against DC {number(dc)}")
        if what:
            return self.offer(action, label, detail, note=reasons(bonus[1:]), what=what)
        return self.offer(action, label, detail, note=reasons(bonus[1:]))

    def _has_track(self, state: DroneState) -> bool:
        return self.is_saga or self.burrows or bool(state.count(STEP))
