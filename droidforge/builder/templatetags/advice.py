from functools import lru_cache

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from droidforge.builder.advice import Advice, Suggestion, advise
from droidforge.builder.games import builder_of

register = template.Library()


@register.simple_tag(takes_context=True)
def budget_advice(context: Context) -> str:
    advisor = builder_of(context["system"]).advisor
    advice = advisor and advise(advisor, context["controls"].prices, context["result"], context["terms"])
    return _draw(advice) if advice else ""


@lru_cache(maxsize=256)
def _draw(advice: Advice) -> str:
    lists = {"priced": advice.priced, "free": advice.free}
    buttons = {name: mark_safe("".join(map(_button, each))) for name, each in lists.items()}
    return render_to_string("builder/advice.html#lists", advice._asdict() | buttons)


@lru_cache(maxsize=1024)
def _button(suggestion: Suggestion) -> str:
    return render_to_string("builder/advice.html#suggestion", suggestion._asdict())
