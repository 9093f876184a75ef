"""What an android's play page shows and offers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.android.play.criticals import CRITICALS
from rules.android.play.hacks import ANY_ORDERS, ONE_FUNCTION, ONE_ORDER, TAKEN_OVER, controller, hack
from rules.android.play.shooting import SHOOTING
from rules.android.play.state import BRAIN_DAMAGE, CRITICALS_TO_TYPE, SHOTS, AndroidState
from rules.android.play.unit import JAMMED, AndroidUnit
from rules.play.gauges import Gauge
from rules.play.rolls import reasons
from rules.play.state import Condition
from rules.play.view import DEFENSE, ConditionView, Group, Offer
from rules.result import Figure
from rules.rulebook import Row
from rules.sums import add_up
from rules.wording import number, signed


class AndroidPlay(AndroidUnit):
    own_actions = (*SHOOTING, *CRITICALS, hack)

    def gauges(self, state: AndroidState) -> Iterator[Gauge]:
        yield Gauge("damage", "Damage", self.figures["damage"], capped=False, main=True)
        for key, weapon in self.weapons.items():
            if weapon["shots"]:
                yield Gauge(SHOTS + key, f"Shots: {self.weapon_name(key)}", weapon["shots"], counts_down=True)
        yield Gauge(BRAIN_DAMAGE, "Brain damage", folded=not state.count(BRAIN_DAMAGE))
        if state.count(CRITICALS_TO_TYPE):
            yield Gauge(CRITICALS_TO_TYPE, "Criticals to enter")

    def known_conditions(self) -> Mapping[str, Row]:
        """Return the conditions that can be set by hand. An arm's cannot, since a name does not say which arm."""
        taken_over = Row(TAKEN_OVER, "Taken over by the hacker", self.book.hack_bands["full"].by_remote_link)
        whole = {slug: row for slug, row in self.book.conditions.items() if not slug.startswith("arm-")}
        return {**whole, TAKEN_OVER: taken_over}

    def condition_view(self, condition: Condition) -> ConditionView:
        view = super().condition_view(condition)
        effect = view.effect or self._effect(condition.slug)
        return replace(view, effect=effect, lasts=view.lasts.replace("round", "turn"))

    def facts(self, state: AndroidState) -> Iterator[Figure]:
        """Yield its speed, armour and skill as they now stand, and who controls it."""
        speed, why = self.totals["speed"], ""
        if not self.totals["can_move"] or state.having("legs-destroyed"):
            speed, why = 0, "It cannot move"
        elif state.having("half-speed"):
            speed, why = speed / 2 if speed % 2 else speed // 2, f"Half of {number(speed)}"
        yield Figure("Speed", f"{number(speed)} cm", why, "actions")
        yield Figure("Armour", number(self.figures["armour"]), rule="shooting", key=DEFENSE)
        skill, lost = self.totals["skill"], state.count(BRAIN_DAMAGE)
        why = f"{number(skill)} − {number(lost)} brain damage, and never below 0" if lost else ""
        yield Figure("Skill", number(max(skill - lost, 0)), why, "skill")
        if self.totals["hackable"]:
            yield Figure("Controlled by", controller(state), rule="hacking")

    def due(self, state: AndroidState) -> Iterator[Offer]:
        """Yield what is waiting to be done: criticals to type, and jams to clear."""
        if state.status == "destroyed":
            return
        if state.count(CRITICALS_TO_TYPE):
            yield self.offer("typed_critical")
        for key in self.weapons:
            if state.having(JAMMED, key):
                yield self.offer("unjam", f"Clear the jam: {self.weapon_name(key)}", f"Needs a {self.die}", what=key)

    def attacks(self, state: AndroidState) -> Iterator[Offer]:
        yield from (self._weapon(state, key) for key in self.weapons)
        detail = f"d{self.die} {signed(self.totals['damage_bonus'] + self.penalty(state).value)}"
        yield self.offer("strike", detail=detail, note=reasons([self.penalty(state)]))

    def groups(self, state: AndroidState) -> Iterator[Group]:
        """Yield the buttons for what others do to it: hits, criticals and hacks."""
        offers = [self.offer("shot"), self.offer("critical"), self.offer("typed_critical")]
        if self.totals["hackable"]:
            design = self.document.design
            defaults = {name: {"default": getattr(design.hacker, name)} for name in ("skill", "hack_attack")}
            detail = f"{signed(-design.head_hunt)} for Head-Hunt" if design.head_hunt else ""
            unasked = () if design.remote_link else ("function",)
            offers.append(self.offer("hack", detail=detail, change=defaults, without=unasked))
        yield Group("against", "When it is attacked", tuple(offers))

    def downtime(self, state: AndroidState) -> Iterator[Offer]:
        """Yield the buttons for use between fights: Reload, if any weapon counts its shots."""
        if any(weapon["shots"] for weapon in self.weapons.values()):
            yield self.offer("reload")

    def _weapon(self, state: AndroidState, key: str) -> Offer:
        """Return the button that fires this weapon."""
        weapon, terms = self.weapons[key], self.to_hit(state, key)
        parts = ["Passive"] if weapon["passive"] else [f"{signed(add_up(terms))} to hit"]
        if weapon["damage"] is not None:
            parts.append(f"{signed(weapon['damage'])}{' HE' if weapon['high_explosive'] else ''} damage")
        if weapon["shots"] is not None:
            parts.append(f"{number(max(weapon['shots'] - state.count(SHOTS + key), 0))} left")
        unasked = ["modifier", "distance", "armour", "damage"] if weapon["passive"] else []
        return self.offer(
            "attack",
            self.weapon_name(key),
            " · ".join(parts),
            note="" if weapon["passive"] else reasons(terms[1:]),
            unavailable=self.cannot_fire(state, key),
            without=unasked if weapon["damage"] is None else [*unasked, "damage"],
            what=key,
        )

    def _effect(self, slug: str) -> str:
        """Return the words for what the condition with this slug does, or ""."""
        partial, full = self.book.hack_bands["partial"], self.book.hack_bands["full"]
        hacks = {
            ONE_ORDER: partial.by_communicator,
            ANY_ORDERS: full.by_communicator,
            ONE_FUNCTION: partial.by_remote_link,
        }
        homebrew = self.document.house_rules.homebrew.criticals if slug.startswith("x-") else ()
        rows = (*self.book.conditions.values(), *self.book.weapon_criticals.values(), *homebrew)
        return next((row.description for row in rows if row.slug == slug), hacks.get(slug, ""))
