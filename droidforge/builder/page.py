"""One view of a design in progress: the whole page, or the regions of it that a live update changed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.text import slugify

from droidforge.accounts.keys import new_key
from droidforge.accounts.visitors import browser_token
from droidforge.builder.adapter import Form, read_form
from droidforge.builder.controls import Controls, remark
from droidforge.builder.games import builder_of
from droidforge.builder.markup import Remark
from droidforge.builder.offers import Prices
from droidforge.builder.terms import CampaignTerms, unsigned_terms
from rules.document import Document
from rules.marks import mark_of
from rules.result import Problem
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
        if command := post.get("command"):
            page.run(command)
        if "restore" in post:
            # A draft may be older than the campaign's present rules.
            page.hold_to(campaign)
        page.keep_gm_spends()
        return page

    def run(self, button: str) -> None:
        name, _, argument = button.partition(" ")
        if command := builder_of(self.system).commands.get(name):
            self.change(lambda document: command(document, self.system.book, argument))

    def change(self, how: Callable[[Document], Document]) -> None:
        try:
            self.form.value = self.system.parse(how(self.form.value).as_json())
        except MalformedError as error:
            self.form.notices += error.messages

    def hold_to(self, campaign: CampaignTerms | None) -> None:
        self.campaign = campaign
        try:
            self.form.value = under_terms(self.form.value, self.terms)
        except MalformedError as error:
            self.form.notices += error.messages
        self.keep_gm_spends()

    def keep_gm_spends(self) -> None:
        if self.campaign and self.system.dice:
            self.form.value = self.system.dice.with_gm_spends(self.form.value, self.campaign.gm_spends)

    @property
    def terms(self) -> Terms:
        return self.campaign.terms if self.campaign else Terms(self.form.value.budget)

    @property
    def terms_in_words(self) -> list[tuple[str, str]]:
        return in_words(self.terms, self.system)

    def respond(self, request: HttpRequest) -> HttpResponse:
        context = self._context()
        if request.method == "POST" and "HX-Request" in request.headers:
            context["drawn"] = set(request.POST.get("drawn", "").split())
            return HttpResponse(render_to_string("builder/page.html#live", context))
        # Given now, so that both halves of a double click on Save come from the same guest.
        browser_token(request)
        context |= {"nonce": new_key(), "signed_terms": self.campaign.signed() if self.campaign else ""}
        return HttpResponse(render_to_string("builder/page.html", context, request))

    def _remark(self, problem: Problem) -> Remark:
        if self.campaign and self.campaign.waived and mark_of(problem, self.form.value) in self.campaign.waived:
            problem = replace(problem, severity="note", message=f"Waived by the GM: {problem.message}", fix=None)
        return remark(problem)

    def _context(self) -> dict[str, Any]:
        system, document, terms = self.system, self.form.value, self.terms
        result = system.evaluate(document)
        remarks = [self._remark(problem) for problem in (*check(document, result, terms), *result.problems)]
        controls = Controls(self.form, Prices(system, document, result.cost, terms.bans), document.house_rules.homebrew)
        controls.add_remarks(remarks)
        for path, fault in self.form.faults.items():
            label = controls.label_of(path)
            remarks.insert(0, Remark("error", f"{label} {fault}. Until then, its last good value counts.", path=path))
        serious = [each.severity for each in remarks if each.severity != "note"]
        return {
            **builder_of(system).context(document, system.book, result),
            "page": self,
            "system": system,
            "document": document,
            "state": document.model_dump_json(),
            "result": result,
            "terms": terms,
            "controls": controls,
            "remarks": remarks,
            "verdict": ("error" if "error" in serious else "warning", counted(len(serious), "problem"))
            if serious
            else ("fine", "Legal"),
            "meters": meters(result, terms.budget, system.currency),
            "form_template": f"systems/{system.slug}/form.html",
            **self.extra,
        }
