from typing import Any

from django import template

from droidforge.accounts.visitors import moved_to_an_account

register = template.Library()


@register.inclusion_tag("accounts/sign_in_reminder.html", takes_context=True)
def sign_in_reminder(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return {"moved": moved_to_an_account(request), "path": request.path}
