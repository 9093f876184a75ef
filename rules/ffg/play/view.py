"""What an FFG droid's play page shows and offers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.ffg.engine.combat_block import skill_name
from rules.ffg.play import checks, repairs
from rules.ffg.play.harm import HARM, critical_terms
from rules.ffg.play.state import (
    AMMO,
    CORE_USED,
    CRITICALS_OWED,
    CYBERNETICS_OFF,
    DEAD,
    DESPAIR,
    OVER,
    PATCHES,
    REPAIRED,
    STRAIN,
    FfgState,
)
from rules.ffg.play.unit import FfgUnit, PlayCheck, Weapon, rating
from rules.ffg.play.upgrades import held_talents, upgrade_toggles
from rules.play.gauges import Gauge
from rules.play.rolls import reasons
from rules.play.state import Condition
from rules.play.view import DEFENSE, ConditionView, Group, Offer, Toggle, skill_groups
from rules.result import Figure
from rules.rulebook import Row
from rules.sums import add_up
from rules.wording import number, signed

LASTS = {"check": "For its next check", "healed": "Until it is healed", OVER: "Until it is healed"}
NO_EXTRA_DICE = checks.ExtraDiceForm()


class FfgPlay(FfgUnit):
    own_actions = (*checks.CHECKS, *HARM, *repairs.REPAIRS)
    passing_toggles = (REPAIRED,)

    def gauges(self, state: FfgState) -> Iterator[Gauge]:
        yield Gauge("damage", "Wounds", state.threshold, capped=False, main=True)
        if self.figures["strain"]:
            yield Gauge(STRAIN, "Strain", self.figures["strain"], capped=False, main=True)
        for key, weapon in self.weapons.items():
            if ammo := checks.ammo_of(weapon):
                yield Gauge(AMMO + key, f"Ammo: {weapon['name']}", ammo, counts_down=True)
        yield Gauge(PATCHES, "Patches used today", self.book.play.patches_a_day, folded=not state.count(PATCHES))
        if state.count(CRITICALS_OWED):
            yield Gauge(CRITICALS_OWED, "Criticals to roll")

    def known_conditions(self) -> Mapping[str, Row]:
        return self.book.conditions

    def condition_view(self, condition: Condition) -> ConditionView:
        view, injury = super().condition_view(condition), self.book.injuries.get(condition.slug)
        if injury is None or injury.slug == DEAD:
            return view
        effect = "It only adds to later critical rolls." if condition.until == OVER else injury.description
        severity = self.book.difficulty_name(injury.severity or 0)
        return replace(view, effect=f"{effect} {severity} to mend.", lasts=LASTS.get(condition.until, view.lasts))

    def toggles(self, state: FfgState) -> Iterator[Toggle]:
        if self.flaws("erratic-power-core"):
            yield self.toggle(state, CORE_USED, "Erratic Power Core used this session", "")
        if state.count(REPAIRED):
            yield self.toggle(state, REPAIRED, "Repair check made this encounter", "")
        yield from upgrade_toggles(self, state)

    def facts(self, state: FfgState) -> Iterator[Figure]:
        if (members := self.figures["members"]) > 1:
            why = f"One drops each time wounds pass another {number(self.figures['wounds'])}"
            standing = f"{number(state.standing)} of {number(members)}"
            yield Figure("Standing", standing, why, "taking-damage", key="members")
        yield Figure("Soak", number(state.soak), rule="taking-damage", key=DEFENSE)
        melee, ranged = number(self.totals["melee_defense"]), number(self.totals["ranged_defense"])
        defense = melee if melee == ranged else f"{melee} melee, {ranged} ranged"
        yield Figure("Defense", defense, rule="attacking", key=DEFENSE)
        for talent, rank in held_talents(self):
            yield Figure(talent.name, number(rank) if talent.ranked else "Yes", talent.description, "talents")

    def hit_offer(self, state: FfgState) -> Offer:
        return self.offer("damage", without=() if self.figures["members"] > 1 else ("caught",))

    def due(self, state: FfgState) -> Iterator[Offer]:
        """Yield what is waiting to be done: a Critical Injury to roll, or a Despair for the GM to spend."""
        if state.status == "destroyed":
            return
        if state.count(CRITICALS_OWED):
            yield self._critical(state)
        if state.count(DESPAIR) and not state.count(CORE_USED) and self.flaws("erratic-power-core"):
            yield self.offer("erratic_core", detail="Spends the Despair on its Erratic Power Core")

    def attacks(self, state: FfgState) -> Iterator[Offer]:
        return (self._attack(state, key, weapon) for key, weapon in self.weapons.items())

    def groups(self, state: FfgState) -> Iterator[Group]:
        alert = [self._check(state, "initiative", f"Initiative ({key.title()})", key) for key in ("vigilance", "cool")]
        mends = f"{self.book.play.patch_wounds} wounds"
        patch = self.offer("patch", detail=mends, unavailable=repairs.cannot_patch(state))
        fight = [*alert, self._critical(state), self.offer("strain"), patch]
        if repairs.surge_override(self) and state.having(CYBERNETICS_OFF):
            detail = f"{self.book.difficulty_name(self.book.play.restart_difficulty)} Discipline"
            fight.append(self.offer("restart", detail=detail, unavailable=repairs.cannot_restart(state)))
        yield Group("fight", "In a fight", tuple(fight))
        trained = {*self.totals["skills"], *self.totals["group_skills"]}
        offers = {
            row.slug: self._check(state, "skill", skill_name(row), row.slug)
            for row in sorted(self.book.skills.values(), key=skill_name)
        }
        yield from skill_groups(offers, trained)

    def downtime(self, state: FfgState) -> Iterator[Offer]:
        difficulty = repairs.repair_difficulty(state) + self.flaws("delicate-mechanisms")
        detail = f"{self.book.difficulty_name(difficulty)} Mechanics"
        yield self.offer("repair_check", detail=detail, unavailable=repairs.cannot_repair(state))
        if state.injuries and state.status != "destroyed":
            injuries = {"what": {"kind": "choice", "options": tuple((each.key, each.name) for each in state.injuries)}}
            yield self.offer("mend_injury", change=injuries)
            yield self.offer("weeks_rest", change=injuries)
        if state.count(STRAIN):
            yield self.offer("recover_strain")
        yield self.offer("rest")
        if any(map(checks.ammo_of, self.weapons.values())):
            yield self.offer("reload")
        if self.flaws("erratic-power-core"):
            yield self.offer("new_session")

    def gm_notes(self) -> Iterator[str]:
        return (f"Unknown Flaw: {secret}." for secret in self.secrets)

    def _critical(self, state: FfgState) -> Offer:
        if self.forms_groups:
            return self.offer("critical", detail="One member falls", without=("bonus", "faces"))
        terms = critical_terms(self, state)
        detail = f"d100 {signed(add_up(terms))}" if add_up(terms) else "d100"
        return self.offer("critical", detail=detail, note=reasons(terms))

    def _check(self, state: FfgState, action: str, label: str, skill: str) -> Offer:
        """Return the button for a check, with the droid's own dice. The difficulty and upgrades come with the roll."""
        check = checks.check_with_extra_dice(self, state, skill, 0, NO_EXTRA_DICE)
        return _with_pool(self.offer(action, label, what=skill), replace(check, upgrades=0))

    def _attack(self, state: FfgState, key: str, weapon: Weapon) -> Offer:
        """Return the button for a weapon, with its pool at its usual range and only the fields that apply."""
        reason = checks.cannot_attack(self, state, key, weapon)
        if weapon["skill"] is None:
            return self.offer("attack", weapon["name"], unavailable=reason, what=key)
        bands, usual = checks.ranges_of(self, weapon), checks.usual_range(self, weapon)
        asked = {
            "range": len(bands) > 1,
            "beside_ally": weapon["skill"] not in checks.CLOSE_COMBAT,
            "auto_fire": rating(weapon, "auto-fire") is not None,
            "stun": rating(weapon, "stun-setting") is not None,
        }
        without = [name for name, applies in asked.items() if not applies]
        change = {"range": {"default": usual, "options": tuple((slug, self.book.ranges[slug].name) for slug in bands)}}
        offer = self.offer("attack", weapon["name"], unavailable=reason, without=without, change=change, what=key)
        offer = _with_pool(offer, checks.attack_check(self, state, weapon, usual, checks.AttackForm(what=key)))
        damage = checks.base_damage(self, state, weapon)
        reach = f"at {usual} range" if asked["range"] else ""
        words = [offer.detail, reach, "" if damage is None else f"damage {damage:,}"]
        return replace(offer, detail=" · ".join(filter(None, words)))


def _with_pool(offer: Offer, check: PlayCheck) -> Offer:
    return replace(offer, detail=check.pool.words, icons=check.pool.icons, note="; ".join(check.reasons))
