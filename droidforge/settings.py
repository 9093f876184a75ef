"""Every setting that a host may change is an environment variable, listed in docs/hosting.md."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from platformdirs import user_data_path

from droidforge.secret_key import kept_secret_key
from rules.fields import MAX_BYTES

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and styles inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.str("DROIDFORGE_DATA_DIR", "") or user_data_path("droidforge", appauthor=False))

DEBUG = env.bool("DROIDFORGE_DEBUG", False)
SECRET_KEY = env.str("DROIDFORGE_SECRET_KEY", "") or kept_secret_key(DATA_DIR)

SITE_URL = env.str("DROIDFORGE_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(SITE_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
# "no-referrer" would make plain form posts fail the CSRF check.
SECURE_REFERRER_POLICY = "same-origin"
CSRF_FAILURE_VIEW = "droidforge.errors.expired_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATA_DIR.mkdir(parents=True, exist_ok=True)
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "droidforge.sqlite3"}}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Deferred transactions fail at once when two saves meet; immediate ones queue.
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    # A short wait for a connection keeps saves from holding every thread while PostgreSQL is down.
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 4, "timeout": 1}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "ninja",
    "template_partials",
    "rules",
    "droidforge.accounts",
    "droidforge.sheets",
    "droidforge.builder",
    "droidforge.exports",
    "droidforge.campaigns",
]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "droidforge.errors.RefusalMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "droidforge.accounts.visitors.keep_browser_cookie",
]
ROOT_URLCONF = "droidforge.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["droidforge.ui", "django.templatetags.static", "template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

MAIL_CONFIGURED = bool(env.str("DROIDFORGE_EMAIL_URL", ""))
globals().update(env.email_url_config(env.str("DROIDFORGE_EMAIL_URL", "") or "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("DROIDFORGE_EMAIL_FROM", f"droidforge@{urlsplit(SITE_URL).hostname or 'localhost'}")

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "campaigns"
ACCOUNT_ADAPTER = "droidforge.accounts.signing_in.Adapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
# An address only receives mail, and proves nothing. A family may share one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "DroidForge: "
ACCOUNT_SESSION_REMEMBER = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True

DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BYTES
# A builder posts a field for every cell of every row; the size limit bounds them.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

USE_I18N = False
TIME_ZONE = "UTC"
DATE_FORMAT = "j M Y"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stdout": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout"}},
    "root": {"handlers": ["stdout"], "level": "WARNING"},
}
