"""Sending a notice as a letter."""

import logging
import smtplib

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from droidforge.hosting.database import release_connection
from droidforge.notices import outbox
from droidforge.notices.models import Notice

logger = logging.getLogger(__name__)

FIRST_PERMANENT_CODE = 500


def deliver(notice: Notice) -> None:
    """Try once to send a claimed letter, and record what came of it."""
    letter = _write_letter(notice)
    release_connection()
    try:
        if letter:
            letter.send()
    except (OSError, ValueError) as error:
        # Only its kind is logged, since its text may hold an address.
        if _is_permanent(error):
            outbox.give_up(notice, type(error).__name__)
        else:
            logger.error("Mail was not sent: %s. It will be tried again.", type(error).__name__)
            outbox.put_back(notice)
    else:
        outbox.remove(notice)


def _write_letter(notice: Notice) -> EmailMessage | None:
    """Return the letter, or None if its reader has since left the campaign or has no address now."""
    users = User.objects.filter(is_active=True).exclude(email="")
    if notice.reset_for_id:
        user = users.filter(pk=notice.reset_for_id).first()
    else:
        user = users.filter(owner__members=notice.reader_id, owner__members__left=None).first()
    if user is None:
        return None
    subject, text = _write_reset(user, notice.text) if notice.reset_for_id else (notice.subject, notice.text)
    return EmailMessage(" ".join(f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{subject}".split()), text, to=[user.email])


def _write_reset(user: User, site: str) -> tuple[str, str]:
    """Return the subject and the text of a password reset, with a new link."""
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    link = site + reverse("account_reset_password_from_key", kwargs=parts)
    context = {"username": user.get_username(), "password_reset_url": link}
    subject = render_to_string("account/email/password_reset_key_subject.txt")
    return subject, render_to_string("account/email/password_reset_key_message.txt", context)


def _is_permanent(error: Exception) -> bool:
    """Say whether this letter itself is at fault. A wrong password or sender is not, since the host can mend it."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= FIRST_PERMANENT_CODE for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPDataError):
        return error.smtp_code >= FIRST_PERMANENT_CODE
    # A bad certificate is both a ValueError and an OSError.
    return not isinstance(error, OSError)
