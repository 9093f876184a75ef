import logging
import smtplib
from base64 import b64encode
from collections.abc import Iterable

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp

logger = logging.getLogger(__name__)

GO_ON, SIGNED_IN = 334, 235


def send_each(letters: Iterable[EmailMessage]) -> None:
    """Send each letter by itself, so that one refused address costs nobody else theirs. Failures are logged."""
    for letter in letters:
        letter.connection = get_connection()
        try:
            letter.connection.open()
        except (OSError, ValueError) as error:
            # The server itself is away, and each further try would wait as long.
            _log(error)
            break
        try:
            with letter.connection:
                letter.send()
        except (OSError, ValueError) as error:
            _log(error)


def _log(error: Exception) -> None:
    """Log the kind of error alone, since its text may hold an address."""
    logger.error("Mail was not sent: %s", type(error).__name__)


class _Smtp(smtplib.SMTP):
    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        """Sign in. smtplib takes only ASCII, where the standard allows UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        is_plain = "PLAIN" in self.esmtp_features.get("auth", "").upper().split()
        code, reply = self.docmd("AUTH", "PLAIN" if is_plain else "LOGIN")
        for answer in [f"\0{user}\0{password}"] if is_plain else [user, password]:
            if code == GO_ON:
                code, reply = self.docmd(b64encode(answer.encode()).decode())
        if code != SIGNED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    """Django's SMTP backend, able to sign in with a password that is not ASCII."""

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverTls if self.use_ssl else _Smtp
