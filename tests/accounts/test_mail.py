"""Password resets, through a real SMTP server on loopback."""

import ssl
import subprocess
import traceback
from contextlib import contextmanager
from email import message_from_bytes

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured

from droidforge.hosting import environment
from droidforge.notices.models import Notice
from droidforge.notices.outbox import add_password_reset
from tests.support.campaigns import sign_up
from tests.support.notices import let_pass, send_all
from tests.support.server import free_port

MAIL_PASSWORD = "se/cr?et#@:+x$y"
ACCENTED = "pässwört€"


class Inbox(list):
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append((session.authenticated, message_from_bytes(envelope.content)))
        return "250 OK"


def check_login(server, session, envelope, mechanism, given):
    return AuthResult(
        success=given in [(b"me@example.org", each.encode()) for each in (MAIL_PASSWORD, ACCENTED)], handled=False
    )


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """The server's side of a certificate that the site trusts."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=mail"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files], check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@contextmanager
def smtp_server(**options):
    inbox = Inbox()
    server = Controller(inbox, "127.0.0.1", free_port(), authenticator=check_login, auth_require_tls=False, **options)
    server.start()
    try:
        yield server.port, inbox
    finally:
        server.stop()


@pytest.fixture
def use_mail(db, client, settings, monkeypatch):
    sign_up(client, "pilot", "pilot@example.com")

    def use(url):
        monkeypatch.setenv("DROIDFORGE_EMAIL_URL", url)
        for name, value in (environment.mail() | {"MAIL_CONFIGURED": True}).items():
            setattr(settings, name, value)

    return use


@pytest.mark.parametrize(("scheme", "option"), [("smtps", "ssl_context"), ("smtp+tls", "tls_context")])
def test_a_reset_arrives_with_a_link_to_the_sites_own_address(use_mail, stranger, settings, tls, scheme, option):
    settings.SITE_URL = "https://droids.example.org"
    with smtp_server(**{option: tls}) as (port, inbox):
        use_mail(f"{scheme}://me@example.org:{MAIL_PASSWORD}@127.0.0.1:{port}")
        stranger.post("/accounts/password/reset/", {"email": "pilot@example.com"})
        assert "/key/" not in str(list(Notice.objects.values()))
        send_all()
    [(authenticated, letter)] = inbox
    body = letter.get_payload(decode=True).decode()
    assert (authenticated, letter["To"]) == (True, "pilot@example.com")
    assert "https://droids.example.org/accounts/password/reset/key/" in body
    assert "testserver" not in body


@pytest.mark.parametrize("without", ["PLAIN", "LOGIN"])
def test_a_password_need_not_be_ascii(use_mail, without):
    with smtp_server(auth_exclude_mechanism=[without]) as (port, inbox):
        add_password_reset(User.objects.get(), "")
        for password in (f"{ACCENTED}?", ACCENTED):
            use_mail(f"'smtp://me@example.org:{password}@127.0.0.1:{port}'")
            send_all()
            let_pass(seconds=5)
    assert [authenticated for authenticated, _ in inbox] == [True]


def test_one_refused_address_costs_nobody_else_their_mail(use_mail):
    addresses = ["gone@example.com", "one@example.com", "not\nan address", "two@example.com"]
    with smtp_server() as (port, inbox):
        use_mail(f"smtp://127.0.0.1:{port}")
        for number, address in enumerate(addresses):
            add_password_reset(User.objects.create(username=f"user{number}", email=address), "")
        send_all()
    assert not Notice.objects.exists()
    assert [letter["To"] for _, letter in inbox] == ["one@example.com", "two@example.com"]


def test_starttls_with_no_port_uses_the_one_for_submitting_mail(monkeypatch):
    monkeypatch.setenv("DROIDFORGE_EMAIL_URL", "smtp+tls://mail.example.org")
    assert environment.mail().items() >= {"EMAIL_PORT": 587, "EMAIL_USE_TLS": True}.items()


def test_failing_mail_is_logged_and_does_not_show_who_has_an_account(use_mail, stranger, caplog):
    with smtp_server() as (port, inbox):
        use_mail(f"smtp://me:wrong@127.0.0.1:{port}")
        addresses = "pilot@example.com", "nobody@example.com"
        known, unknown = (stranger.post("/accounts/password/reset/", {"email": each}) for each in addresses)
        send_all()
    assert "Mail was not sent: SMTPAuthenticationError" in caplog.text
    assert (known.status_code, known.url, inbox) == (302, unknown.url, [])


@pytest.mark.parametrize(
    ("url", "from_the_start"),
    [
        ("smtps://mail.example.org", True),
        ("SMTPS://mail.example.org:465", True),
        ("smtp+tls://mail.example.org:465", True),
        ("smtps://mail.example.org:587", False),
    ],
)
def test_the_port_decides_when_tls_starts(monkeypatch, url, from_the_start):
    monkeypatch.setenv("DROIDFORGE_EMAIL_URL", url)
    config = environment.mail()
    assert (config.get("EMAIL_USE_SSL", False), config["EMAIL_USE_TLS"]) == (from_the_start, not from_the_start)


def test_an_encoded_password_is_read_as_before(monkeypatch):
    monkeypatch.setenv("DROIDFORGE_EMAIL_URL", "smtp://me%40example.org:a%2Fb%25@mail.example.org")
    assert environment.mail().items() >= {"EMAIL_HOST_USER": "me@example.org", "EMAIL_HOST_PASSWORD": "a/b%"}.items()


@pytest.mark.parametrize("url", ["smtp://me:hunter/2", "me:hunter2@mail.example.org", "mail://me:hunter2@host"])
def test_a_broken_address_is_refused_without_its_password(monkeypatch, url):
    monkeypatch.setenv("DROIDFORGE_EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DROIDFORGE_EMAIL_URL must be like") as refusal:
        environment.mail()
    assert "hunter" not in "".join(traceback.format_exception(refusal.value))
