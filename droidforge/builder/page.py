"""One view of a design in progress: the whole page, or the regions of it that a live update changed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.text import slugify

from droidforge.accounts.keys import new_key
from droidforge.accounts.visitors import browser_token
from droidforge.builder.adapter import Form, read_edits, read_form
from droidforge.builder.advice import advise
from droidforge.builder.controls import Controls, Remark
from droidforge.builder.games import builder_of
from droidforge.builder.offers import Prices
from droidforge.builder.regions import Regions, is_update
from droidforge.builder.surprise import with_new_looks
from droidforge.builder.terms import CampaignTerms, unsigned_terms
from droidforge.builder.weapons import weapon_catalogue, weapon_rows
from rules.document import Document, field_path
from rules.edits import Edit
from rules.marks import mark_of
from rules.result import Problem
from rules.solver.games import has_solver
from rules.system import AnySystem
from rules.terms import Terms, check, in_words, meters, under_terms
from rules.validation import MalformedError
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

    @classmethod
    def posted(cls, request: HttpRequest, system: AnySystem) -> "Page":
        post = request.POST
        form = read_form(system.document, system.book, post)
        campaign = unsigned_terms(post["terms"], system) if post.get("terms") else None
        page = cls(system, form, campaign, slugify(post.get("droid", "")[:20]), post.get("base", "")[:9])
        if post.get("command") == "surprise":
            page.change(lambda document: with_new_looks(document, post.get("nonce", "")))
        elif command := post.get("command"):
            page.run(command)
        if not _sets_whole_design(post.get("do", "")):
            page.follow()
        if "restore" in post:
            # A draft may be older than the campaign's present rules.
            page.hold_to(campaign)
        page.keep_gm_spends()
        return page

    def placed(self, argument: str) -> str | None:
        """Turns the rows that a button's argument names into paths. Returns None if one has gone."""
        words = [self.form.rows.path_of(word) for word in argument.split(" ")]
        return None if None in words else " ".join(map(str, words))

    def run(self, button: str) -> None:
        name, _, named = button.partition(" ")
        command, argument = builder_of(self.system).commands.get(name), self.placed(named)
        if command and argument is not None:
            self.change(lambda document: command(document, self.system.book, argument))

    def change(self, how: Callable[[Document], Document]) -> None:
        try:
            self.form.become(self.system.parse(how(self.form.value).as_json()))
        except MalformedError as error:
            self.form.explain(error)

    def follow(self) -> None:
        """Makes the change that the user's own change calls for, if there is one, and says so."""
        follows = builder_of(self.system).follows
        if follows and (sequel := follows(self.form.posted_value, self.form.value, self.system.book)):
            try:
                self.form.apply([Edit(*edit.as_json()) for edit in sequel.edits])
                self.extra["followed"] = sequel.label
            except MalformedError as error:
                self.form.explain(error)

    def hold_to(self, campaign: CampaignTerms | None) -> None:
        self.campaign = campaign
        if campaign:
            self.change(lambda document: under_terms(document, campaign.terms))
            self.keep_gm_spends()

    def keep_gm_spends(self) -> None:
        if self.campaign and self.system.dice:
            self.form.become(self.system.dice.with_gm_spends(self.form.value, self.campaign.gm_spends))

    @property
    def is_empty(self) -> bool:
        return not self.droid_id and self.form.value.design == type(self.form.value.design)()

    @property
    def has_solver(self) -> bool:
        return has_solver(self.system)

    @property
    def terms(self) -> Terms:
        return self.campaign.terms if self.campaign else Terms(self.form.value.budget)

    @property
    def terms_in_words(self) -> list[tuple[str, str]]:
        return in_words(self.terms, self.system)

    def respond(self, request: HttpRequest) -> HttpResponse:
        context = self._context(request)
        if is_update(request):
            return HttpResponse(render_to_string("builder/page.html#live", context))
        # Given now, so that every try at the first Save comes from the same guest.
        browser_token(request)
        context |= {"nonce": new_key(), "signed_terms": self.campaign.signed() if self.campaign else ""}
        return HttpResponse(render_to_string("builder/page.html", context, request))

    def _remark(self, problem: Problem) -> Remark:
        remark = Remark(problem.severity, problem.message, field_path(problem.field), problem.rule)
        if self.campaign and self.campaign.waived and mark_of(problem, self.form.value) in self.campaign.waived:
            return remark._replace(severity="note", message=f"Waived by the GM: {problem.message}")
        return remark._replace(fix_label=problem.fix.label, fix_edits=problem.fix.edits) if problem.fix else remark

    def _faults(self) -> Iterator[Remark]:
        for name, fault in sorted(self.form.faults.items()):
            if path := self.form.rows.path_of(name):
                yield Remark(
                    "error", f"{self.form.sentence(path, fault)} Until then, its last good value counts.", path
                )

    def _context(self, request: HttpRequest) -> dict[str, Any]:
        system, document, terms, builder = self.system, self.form.value, self.terms, builder_of(self.system)
        result = system.evaluate(document)
        remarks = [self._remark(problem) for problem in (*check(document, result, terms), *result.problems)]
        prices = Prices(system, document, result.cost, terms.bans, builder.follows, builder.points)
        controls = Controls(self.form, prices, remarks)
        remarks = [*self._faults(), *remarks]
        serious = [each.severity for each in remarks if each.severity != "note"]
        return {
            "weapons": weapon_rows(self.form, result),
            "weapon_catalogue": lambda: weapon_catalogue(self.form),
            **builder.context(document, system.book, result),
            "page": self,
            "form": self.form,
            "system": system,
            "document": document,
            "result": result,
            "terms": terms,
            "controls": controls,
            "regions": Regions.of(request, controls, self.campaign),
            "remarks": remarks,
            "verdict": ("error" if "error" in serious else "warning", counted(len(serious), "problem"))
            if serious
            else ("fine", "Legal"),
            "meters": meters(result, terms.budget, system.currency),
            "advice": builder.advisor and advise(builder.advisor, prices, result, terms),
            "essentials": [block for block in result.stat_block if block.essential],
            "form_template": f"systems/{system.slug}/form.html",
            **self.extra,
        }


def _sets_whole_design(button: str) -> bool:
    """Such a design is complete, so nothing has to follow from what it changed."""
    try:
        return any(edit.path == "design" for edit in read_edits(button or "[]"))
    except MalformedError:
        return False
