from typing import Any

from django import template

from droidforge.accounts.visitors import moved_to_an_account

register = template.Library()


@register.inclusion_tag("accounts/sign_in_reminder.html", takes_context=True)
def sign_in_reminder(context: template.Context) -> dict[str, Any]:
    """Draw a reminder to sign in, if this browser's guest has been merged into an account."""
    request = context["request"]
    return {"moved": moved_to_an_account(request), "path": request.path}
