import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp

GO_ON, SIGNED_IN = 334, 235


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
