"""Settings. docs/operations.md describes the environment variables that they read."""

from datetime import timedelta
from email.utils import formataddr
from pathlib import Path
from typing import Any

from csp.constants import NONCE, NONE, SELF
from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string

from setwithfriends import environment as env
from setwithfriends.redis_host import redis_host
from setwithfriends.staticfiles import widen_worker_scope

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DEBUG = env.switch("DEBUG", default=False)
SITE_URL = env.site_url()
PROJECT_NAME = "Set with Friends"
SITE_NAME = env.site_name(default=PROJECT_NAME)
CONTACT_EMAIL = env.email_address("CONTACT_EMAIL")
REDIS_URL = env.url("REDIS_URL", "redis", "rediss")
RATE_LIMITS = env.switch("RATE_LIMITS", default=True)
TRUSTED_PROXIES = env.count("TRUSTED_PROXIES", default=1 if SITE_URL.startswith("https://") else 0)
CHAT = env.switch("CHAT", default=True)
PUBLIC_ROOMS = env.switch("PUBLIC_ROOMS", default=True)
METRICS_TOKEN = env.text("METRICS_TOKEN")
DATA_DIR = env.data_dir()
# It may be in the database, so it is read at its first use.
SECRET_KEY = SimpleLazyObject(lambda: import_string("setwithfriends.installation.load_key")())

# The address to put in invites. Without SITE_URL, `serve` fills it in if others can connect.
SHARE_URL = SITE_URL
# `serve` leaves its address here, for commands that print a link.
LAST_ADDRESS_FILE = DATA_DIR / "address"

COUNTDOWN = timedelta(seconds=3)
SWEEP_EVERY = timedelta(seconds=2)
PING_EVERY = timedelta(seconds=5)
# A smaller change in someone's ping is neither stored nor shown.
ROUND_TRIP_STEP = timedelta(milliseconds=10)
OFFLINE_AFTER = timedelta(seconds=15)
HOST_REPLACED_AFTER = timedelta(seconds=30)
DESERTED_AFTER = timedelta(minutes=2)
ABANDONED_AFTER = timedelta(minutes=30)
LOCKOUT = timedelta(seconds=3)
DATABASE_TIMEOUT = timedelta(seconds=5)
TIDY_EVERY = timedelta(minutes=5)
CLIENT_DEADLINE = timedelta(seconds=30)
STOP_GRACE = timedelta(seconds=5)
# Nothing clears the home page's public parts from the cache, so this must be too short to notice.
HOME_CACHED_FOR = timedelta(seconds=1)

INSTALLED_APPS = [
    "setwithfriends",
    "accounts",
    "games",
    "daphne",
    "servestatic",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django_htmx",
    "template_partials",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "setwithfriends.probes.probe_middleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.requests.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "setwithfriends.bad_requests.BadRequestMiddleware",
    "games.local.offline.CopyMiddleware",
    "accounts.requests.middleware.LanguageMiddleware",
    "accounts.requests.middleware.VisitMiddleware",
    "accounts.requests.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "setwithfriends.urls"
ASGI_APPLICATION = "setwithfriends.asgi.application"
# The site takes no files, and its largest forms are a few kilobytes.
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.site.context_processors.site",
            ],
        },
    },
]

DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A worker hands pushes straight to its own sockets, so only several workers need a layer. Only the
# hub uses it: a "default" layer would give each consumer a channel of its own.
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {}
if REDIS_URL:
    CHANNEL_LAYERS["workers"] = {
        # The list-based Redis layer drops messages in bursts and goes deaf after a flush.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [redis_host(REDIS_URL)]},
    }

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "setwithfriends.staticfiles.Storage"}}
SERVESTATIC_ADD_HEADERS_FUNCTION = widen_worker_scope

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.NameOrEmailBackend"]
# Pupils may share a name, but the backend finds none of them by it.
SILENCED_SYSTEM_CHECKS = ["auth.W004"]
PASSWORD_HASHERS = ["accounts.backends.QueuedHasher"]
# For a turn to hash a password. A proxy commonly gives up on a request after a minute.
PASSWORD_WAIT = timedelta(seconds=50)
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
OIDC_PROVIDERS = env.oidc_providers()
# For all that one page asks of a provider: its configuration, a token and its keys.
OIDC_TIMEOUT = timedelta(seconds=10)
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.requests.cookies"
# A worker replaces this with its installation's own name as it starts.
SESSION_COOKIE_NAME = "setwithfriends"
MESSAGE_STORAGE = "accounts.requests.cookies.MessageStorage"
# The session is a guest's only key.
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())

ALLOWED_HOSTS = env.allowed_hosts(SITE_URL)
CSRF_FAILURE_VIEW = "accounts.requests.middleware.csrf_failure"
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = SESSION_COOKIE_AGE
    # HSTS for subdomains, and its preload list, would bind other sites on the operator's domain.
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]
else:
    # Browsers ignore this header over plain HTTP, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

_mail = env.mail()
EMAIL_HOST, EMAIL_PORT = _mail["HOST"], _mail["PORT"]
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["USER"], _mail["PASSWORD"]
EMAIL_USE_SSL, EMAIL_USE_TLS = _mail["SSL"], _mail["TLS"]
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM", formataddr((SITE_NAME, f"no-reply@{ALLOWED_HOSTS[0]}")))

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # The nonce is for a person's own card colours.
        "style-src": [SELF, NONCE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.log_in.tokens.BearerAuthentication",
        "accounts.log_in.tokens.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": [
        "accounts.sanctions.NotBanned",
        "rest_framework.permissions.IsAuthenticatedOrReadOnly",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "games.core.api.base.Pagination",
    "DEFAULT_SCHEMA_CLASS": "games.core.api.schema.Schema",
    # The schema's view would put any `?version=` into a header.
    "ALLOWED_VERSIONS": ["1"],
    "EXCEPTION_HANDLER": "games.core.api.base.handle",
}

SPECTACULAR_SETTINGS = {
    "TITLE": SITE_NAME,
    "DESCRIPTION": "Make rooms, play games, and read the records of [this site](/).",
    "VERSION": "1",
    "TAGS": [
        {"name": "rooms", "description": "Make a room, join one, and play."},
        {"name": "me", "description": "Who you are."},
        {"name": "guests", "description": "Play without an account."},
        {"name": "modes", "description": "The rules that a room can use."},
        {"name": "daily", "description": "The daily puzzle."},
        {"name": "games", "description": "Finished games, move by move."},
        {"name": "players", "description": "Statistics and history."},
        {"name": "leaderboards", "description": "The best ratings and times."},
        {"name": "tournaments", "description": "Schedule one, or enter."},
        {"name": "clubs", "description": "Clubs, classes and pupils."},
        {"name": "pupil-sessions", "description": "Log a pupil in."},
    ],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["accounts.sanctions.NotBanned"],
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("de", "Deutsch"), ("zh-hans", "简体中文")]
# The site never sets this cookie. Under Django's own name, another site's would be obeyed.
LANGUAGE_COOKIE_NAME = "setwithfriends_language"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "setwithfriends.formats"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "setwithfriends.logs.Console", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "games.migrations": {"level": "INFO"},
        # Without Redis it logs a traceback a second. We log each lost push in a line.
        "channels_redis.pubsub": {"level": "CRITICAL"},
        # A refusal is no fault of the site's, and its path may hold a private room's code.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        # It logs a traceback for each request. `proxies` logs a line now and then.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
