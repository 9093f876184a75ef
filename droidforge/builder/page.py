"""One view of a design in progress: the whole page, or the regions of it that a live update changed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.text import slugify

from droidforge.accounts.keys import new_key
from droidforge.accounts.usual_game import remember_game
from droidforge.accounts.visitors import browser_token
from droidforge.builder.advice import advise
from droidforge.builder.form.binding import ROW_GONE, Form, read_edits, read_form
from droidforge.builder.form.controls import Controls, Remark
from droidforge.builder.form.offers import Prices
from droidforge.builder.form.regions import Regions, is_update
from droidforge.builder.form.weapons import weapon_catalogue, weapon_rows
from droidforge.builder.games import builder_of
from droidforge.builder.quotes import Quote
from droidforge.sheets.garage_terms import GarageTerms, unsigned_garage
from droidforge.sheets.terms import CampaignTerms, unsigned_terms
from rules.appearance import random_appearance
from rules.crafting import with_crafter
from rules.document import Document, field_path
from rules.result import Problem
from rules.schema.edits import Edit
from rules.schema.validation import MalformedError
from rules.stock import marked_as_bought
from rules.system import AnySystem
from rules.terms.checks import Terms, apply_terms, check, describe_terms, meters
from rules.terms.problem_marks import mark_of
from rules.wording import counted


@dataclass
class Page:
    system: AnySystem
    form: Form[Document]
    campaign: CampaignTerms | None = None
    # The droid being edited, and the revision that this tab started from.
    droid_id: str = ""
    base: str = ""
    extra: dict[str, Any] = field(default_factory=dict)
    garage: GarageTerms | None = None
    # The id of the droid that a new one is a copy of, whose portrait it gets.
    copy_of: str = ""

    @classmethod
    def posted(cls, request: HttpRequest, system: AnySystem) -> "Page":
        """Return the page that a post carries, with the user's change applied."""
        post = request.POST
        form = read_form(system.document, system.book, post)
        campaign = unsigned_terms(post["terms"], system) if post.get("terms") else None
        page = cls(system, form, campaign, slugify(post.get("droid", "")[:20]), post.get("base", "")[:9])
        page.copy_of = slugify(post.get("copy_of", "")[:20])
        page.garage = unsigned_garage(post["garage"], system) if post.get("garage") else None
        if post.get("command") == "surprise":
            # The seed is the tab and the present looks, so a press that is sent again gives the same answer.
            looks = random_appearance(Random(f"{post.get('nonce', '')} {form.value.appearance}"))
            page.change(lambda document: document.model_copy(update={"appearance": looks}))
        elif post.get("command") == "bought":
            page.change(lambda document: marked_as_bought(document, system.play_log))
        elif command := post.get("command"):
            page.run(command)
        if not _sets_whole_design(post.get("do", "")):
            page.follow()
        if "restore" in post:
            # A draft may be older than the campaign's present rules.
            page.apply_terms(campaign)
        page.keep_gm_spends()
        page.keep_crafter()
        return page

    def resolve_rows(self, argument: str) -> str | None:
        """Turn the row names in a button's argument into paths. If a row has gone, say so and return None."""
        words = [self.form.rows.path_of(word) for word in argument.split(" ")]
        if None in words:
            self.form.notices.append(ROW_GONE)
            return None
        return " ".join(map(str, words))

    def run(self, button: str) -> None:
        """Run the game's command that a button names, with the rest of its value as the argument."""
        name, _, named = button.partition(" ")
        command, argument = builder_of(self.system).commands.get(name), self.resolve_rows(named)
        if command and argument is not None:
            self.change(lambda document: command(document, self.system.book, argument))

    def change(self, how: Callable[[Document], Document]) -> None:
        """Replace the Document with `how(document)` or, if that is malformed, say why."""
        try:
            self.form.become(self.system.parse(how(self.form.value).as_json()))
        except MalformedError as error:
            self.form.explain(error)

    def follow(self) -> None:
        """Make the change that the user's own change calls for, if there is one, and say so."""
        follows = builder_of(self.system).follows
        if follows and (sequel := follows(self.form.posted_value, self.form.value, self.system.book)):
            try:
                self.form.apply([Edit(*edit.as_json()) for edit in sequel.edits])
                self.extra["followed"] = sequel.label
            except MalformedError as error:
                self.form.explain(error)

    def apply_terms(self, campaign: CampaignTerms | None) -> None:
        """Set the page's campaign, and put the design under its house rules and its GM's spends."""
        self.campaign = campaign
        if campaign:
            self.change(lambda document: apply_terms(document, campaign.terms))
            self.keep_gm_spends()

    def keep_gm_spends(self) -> None:
        """Write into the design the spends that the campaign's GM has decided on."""
        if self.campaign and self.system.dice:
            self.form.become(self.system.dice.with_gm_spends(self.form.value, self.campaign.gm_spends))

    def apply_garage(self, garage: GarageTerms | None) -> None:
        """Set the page's garage, as it was just read from the database."""
        self.garage = garage and replace(garage, read_for=self.version)
        self.keep_crafter()

    def keep_crafter(self) -> None:
        """Write the garage's crafter into the design, in a game that has one."""
        if workshop := self.garage and self.garage.workshop:
            self.change(lambda document: with_crafter(self.system, document, workshop))

    @property
    def version(self) -> str:
        """Return a text that changes with each save that this tab makes."""
        return f"{self.droid_id} {self.base}"

    @property
    def is_empty(self) -> bool:
        """Say whether this is a new droid in whose design nothing has been chosen yet."""
        document = self.form.value
        return not (self.droid_id or document.stock) and document.design == type(document.design)()

    @property
    def terms(self) -> Terms:
        return self.campaign.terms if self.campaign else Terms(self.form.value.budget)

    def respond(self, request: HttpRequest) -> HttpResponse:
        """Render the changed regions for a live update, and otherwise the whole page."""
        context = self._context(request)
        if is_update(request):
            return HttpResponse(render_to_string("builder/page.html#live", context))
        # Given now, so that every try at the first Save comes from the same guest.
        browser_token(request)
        context |= {"nonce": new_key(), "signed_terms": self.campaign.signed() if self.campaign else ""}
        context["has_start"] = self.is_empty
        return remember_game(HttpResponse(render_to_string("builder/page.html", context, request)), self.system.slug)

    def _remark(self, problem: Problem) -> Remark:
        """Return a problem as the form shows it. One that the GM has waived becomes a note."""
        remark = Remark(problem.severity, problem.message, field_path(problem.field), problem.rule)
        if self.campaign and self.campaign.waived and mark_of(problem, self.form.value) in self.campaign.waived:
            return remark._replace(severity="note", message=f"Waived by the GM: {problem.message}")
        return remark._replace(fix_label=problem.fix.label, fix_edits=problem.fix.edits) if problem.fix else remark

    def _faults(self) -> Iterator[Remark]:
        """Yield an error for each field whose typed text could not be used."""
        for name, fault in sorted(self.form.faults.items()):
            if path := self.form.rows.path_of(name):
                sentence = self.form.sentence(path, fault)
                yield Remark("error", f"{sentence} Until then, its last good value counts.", path)

    def _context(self, request: HttpRequest) -> dict[str, Any]:
        system, document, terms, builder = self.system, self.form.value, self.terms, builder_of(self.system)
        result = system.evaluate(document)
        remarks = [self._remark(problem) for problem in (*check(document, result, terms), *result.problems)]
        prices = Prices(system, document, result.cost, terms.bans, builder.follows, builder.points)
        controls = Controls(self.form, prices, remarks)
        remarks = [*self._faults(), *remarks]
        serious = [each.severity for each in remarks if each.severity != "note"]
        worst = "error" if "error" in serious else "warning"
        # The form shows each row with its own price, though a stock droid's bill has only the changes.
        by_parts = replace(result, ledger=system.by_parts(document).ledger) if document.stock else result
        return {
            "weapons": cache(lambda: weapon_rows(self.form, by_parts)),
            "weapon_catalogue": lambda: weapon_catalogue(self.form),
            **builder.context(document, system.book, by_parts),
            "page": self,
            "form": self.form,
            "system": system,
            "document": document,
            "result": result,
            "terms": terms,
            "terms_in_words": lambda: describe_terms(terms, system),
            "controls": controls,
            "regions": Regions(request, controls, self.campaign),
            "remarks": remarks,
            "verdict": (worst, counted(len(serious), "problem")) if serious else ("fine", "Legal"),
            "meters": meters(result, terms.budget, system.currency),
            "advice": builder.advisor and advise(builder.advisor, prices, result, terms),
            "essentials": [block for block in result.stat_block if block.essential],
            "is_refitted": document.stock and marked_as_bought(document, system.play_log).stock != document.stock,
            "signed_garage": self.garage.signed() if self.garage else "",
            "quote": self.garage and Quote.of(system, self.garage, document, result),
            "form_template": f"systems/{system.slug}/form.html",
            **self.extra,
        }


def _sets_whole_design(button: str) -> bool:
    """Say whether a button replaces the whole design, in which case nothing has to follow from it."""
    try:
        return any(edit.path == "design" for edit in read_edits(button or "[]"))
    except MalformedError:
        return False
