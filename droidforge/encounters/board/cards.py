"""A unit's card, as one watcher may see it. A card holds nothing that the watcher may not see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from droidforge.encounters.board import offers
from droidforge.encounters.board.fragments import Fragment, digest
from droidforge.encounters.designs import design_key
from droidforge.encounters.limits import MAX_DESIGNS_SIZE, MOST_ON_A_CARD
from droidforge.encounters.models import Combatant
from droidforge.encounters.roles import Watcher
from droidforge.encounters.turns import initiative_log
from droidforge.play.log import LogLine
from rules.play.initiative import Initiative
from rules.play.view import DEFENSE, Offer, UnitView
from rules.result import Figure
from rules.sketch import Sketch
from rules.stored_results import read_sketch


@dataclass(frozen=True)
class Card:
    """What a card's template is given. A field that only some cards show is empty on the rest, so they stay cached."""

    id: str
    encounter_id: str
    title: str
    in_party: bool
    initiative: Initiative | None
    # The round, if it is this unit's turn.
    turn_in_round: int | None
    # Whether the watcher owns the unit, and whether they run the encounter.
    own: bool
    runs: bool
    initiative_offer: Offer | None = None
    initiative_stamp: str = ""
    gm_offers: Sequence[Offer] = ()
    # Why a watcher who could otherwise see its figures does not.
    withheld: bool = False
    too_large: bool = False
    # The rest are empty where the watcher sees only its name.
    shows_figures: bool = False
    plays: bool = False
    sight: str = ""
    droid_id: str | None = None
    portrait_key: str = ""
    unapproved: bool = False
    # What the latest action in the encounter did to it.
    latest: LogLine | None = None
    # These two need its design, so they are filled in only when it is drawn.
    view: UnitView | None = None
    sketch: Sketch | None = None

    @property
    def has_turn(self) -> bool:
        return self.turn_in_round is not None

    @property
    def defenses(self) -> list[Figure]:
        return [fact for fact in self.view.facts if fact.key == DEFENSE] if self.view else []

    @property
    def other_facts(self) -> list[Figure]:
        return [fact for fact in self.view.facts if fact.key != DEFENSE] if self.view else []

    def offers(self) -> Iterator[Offer]:
        yield from self.gm_offers
        if self.initiative_offer:
            yield self.initiative_offer
        if self.view and self.plays:
            yield from (self.view.hit, *self.view.due)
            yield from (offer for group in self.view.groups for offer in group.offers)


def make_card(watcher: Watcher, row: Combatant, latest: LogLine | None) -> Card:
    """Return what the watcher may see of a combatant, without opening its design."""
    encounter, own, rolled = watcher.encounter, watcher.owns(row), row.initiative
    result_only = rolled and replace(rolled, score=(), why="")
    turn = encounter.round if row.id == encounter.turn else None
    card = Card(row.id, encounter.id, row.title, row.in_party, result_only, turn, own, watcher.runs)
    if watcher.runs or own:
        card = replace(card, initiative_offer=offers.initiative_offer(row), initiative_stamp=initiative_log.stamp(row))
    if watcher.runs:
        card = replace(card, gm_offers=offers.for_one(encounter, row), withheld=row.withheld)
    if not watcher.sees_figures(row):
        return card
    if not row.fits:
        return replace(card, too_large=True)
    return replace(
        card,
        shows_figures=True,
        initiative=rolled,
        plays=watcher.plays(row),
        sight=row.sight if watcher.runs and encounter.campaign_id else "",
        # Whoever has a droid's id can read its whole sheet.
        droid_id=row.unit.droid_id if (watcher.runs or own) and not row.departed else None,
        # What a droid has been given since it left is private.
        portrait_key=row.unit.droid.shown_portrait if row.unit.droid and not row.departed else "",
        unapproved=row.unapproved and (watcher.runs or own),
        latest=latest,
    )


def card_fragment(watcher: Watcher, row: Combatant, card: Card, secrets: Mapping[str, str]) -> Fragment:
    """Return a card as a fragment. `secrets` holds the secret rolls of the droid's player that the watcher may read."""

    def get_context() -> dict[str, Any]:
        if not card.shows_figures:
            return {"card": card, "designs_limit": MAX_DESIGNS_SIZE // 10**6}
        gm = bool(secrets) and watcher.sees_secrets(row)
        view = row.unit.playable.compact(row.unit.state, gm=gm, most=MOST_ON_A_CARD + 1)
        short = _shorten(view)
        return {"card": replace(card, view=short, sketch=sketch_of(row)), "has_more": short != view}

    figures = (design_key(row), row.profile, row.unit.members, row.unit.state, secrets) if card.shows_figures else None
    return Fragment("encounters/card.html", digest(card, figures), get_context, row if card.shows_figures else None)


def _shorten(view: UnitView) -> UnitView:
    """Return the view with only as many attacks, switches, owed rolls and conditions as a card has room for."""
    groups = tuple(replace(group, offers=group.offers[:MOST_ON_A_CARD]) for group in view.groups)
    lists = {name: getattr(view, name)[:MOST_ON_A_CARD] for name in ("toggles", "due", "conditions")}
    return replace(view, groups=groups, **lists)


def sketch_of(row: Combatant) -> Sketch | None:
    design = row.unit.revision or row.unit
    return read_sketch(design.result_json["sketch"], lambda: design.document_json) if design.result_json else None
