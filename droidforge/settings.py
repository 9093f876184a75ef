"""Django's settings. Those that a host may change come from environment variables, listed in docs/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from droidforge.hosting import environment, sizes
from droidforge.hosting.data_folder import data_folder
from droidforge.hosting.secret_key import read_or_create_key

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and styles inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder()

DEBUG = environment.switch("DROIDFORGE_DEBUG", False)
SECRET_KEY = environment.text("DROIDFORGE_SECRET_KEY") or read_or_create_key(DATA_DIR)

SITE_URL = environment.site_url()
SITE_HOST = urlsplit(SITE_URL).hostname or "localhost"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", SITE_HOST, *environment.words("DROIDFORGE_EXTRA_HOSTS")]
TRUSTED_PROXIES = environment.trusted_proxies()
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
HTTPS = SITE_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
# A tunnel may have put the loopback address in the Host header.
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc if HTTPS else None
LOCAL_HTTP = environment.switch("DROIDFORGE_LOCAL_HTTP", False)
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if HTTPS else 0
# HSTS binds this host alone. These two checks ask for its subdomains and for preloading, which are not ours to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers log an error for this header on a plain-HTTP address, such as one on a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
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

DATABASES = {"default": environment.database(DATA_DIR)}
# The commands that need no site turn this off, and read the fixtures.
RULE_TABLES_IN_DATABASE = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django_smart_ratelimit",
    "ninja",
    "template_partials",
    "rules",
    "droidforge.hosting",
    "droidforge.accounts",
    "droidforge.sheets",
    "droidforge.pictures",
    "droidforge.builder",
    "droidforge.exports",
    "droidforge.notices",
    "droidforge.campaigns",
    "droidforge.play",
    "droidforge.encounters",
    "droidforge.garages",
]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "droidforge.hosting.local_http.allow_local_http",
    "django.middleware.security.SecurityMiddleware",
    "droidforge.hosting.static_files.strip_version",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "droidforge.errors.RefusalMiddleware",
    "droidforge.hosting.sheet_headers.sheet_headers",
    # Outside the session, in which an import waits.
    "droidforge.limits.quota.QuotaMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "droidforge.limits.rate_limits.RateLimitMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "droidforge.accounts.visitors.keep_browser_cookie",
    "droidforge.account_data.handover.mark_visitor",
]
SAVE_HOOKS = "droidforge.garages.saving.GarageSaveHooks"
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
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

MAIL_CONFIGURED = bool(environment.text("DROIDFORGE_EMAIL_URL"))
globals().update(environment.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("DROIDFORGE_EMAIL_FROM") or f"droidforge@{SITE_HOST}"
DISCORD = environment.switch("DROIDFORGE_DISCORD", True)
DISCORD_API = "https://discord.com/api/v10"

# allauth names its own backend in the sessions that it starts.
AUTHENTICATION_BACKENDS = [
    "droidforge.accounts.usernames.UsernameBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "my-droids"
ACCOUNT_ADAPTER = "droidforge.account_data.adapter.MergingAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
# An address only receives mail, and proves nothing. A family may share one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "DroidForge: "
ACCOUNT_SESSION_REMEMBER = True

RATE_LIMITS = environment.switch("DROIDFORGE_RATE_LIMITS", True)
DAILY_QUOTA = sizes.read_quota(environment.text("DROIDFORGE_DAILY_QUOTA") or ("250MB" if RATE_LIMITS else "off"))
# allauth keeps its limits for one account. Those for one address are too tight for a table: ours take their place.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "login": None,
    "login_failed": "10/5m/key",
    "reset_password": "5/m/key",
    "reset_password_from_key": None,
    "signup": None,
}
# allauth counts in the cache, so every worker must see the same one.
CACHES = {
    # Each worker's own. See encounters/board/fragments.py.
    "boards": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "boards",
        "TIMEOUT": 600,
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # See encounters/board/snapshot.py. A table in play has about three entries.
    "snapshots": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "snapshots",
        "OPTIONS": {"MAX_ENTRIES": 600},
    },
    # Each worker's own. See garages/overview.py. An entry is one number.
    "unpaid": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "unpaid",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "hosting_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # The `cache` tag's own, in each worker. A sheet takes seven entries, and each form of play takes one.
    "template_fragments": {
        "BACKEND": "droidforge.sheets.fragment_cache.FragmentCache",
        "OPTIONS": {"MAX_ENTRIES": 700},
    },
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "droidforge.hosting.static_files.VersionedStorage"},
}

# RefusalMiddleware holds each route to its own limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = sizes.LARGEST_FORM
# A builder posts a field for every cell of every row; the size limit bounds them.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "droidforge.hosting.logs.Formatter"}},
    "handlers": {"stdout": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "discreet"}},
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "droidforge": {"level": "INFO"},
        # It would add a traceback to every refused write while the database is down.
        "django_smart_ratelimit": {"level": "CRITICAL"},
        # It would warn whenever a request waits for a thread.
        "waitress.queue": {"level": "ERROR"},
    },
}
