"""docs/commands.md lists the environment variables that change these."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from . import environment
from .environment import env

environment.read_settings_file()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package.
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = env.bool("BLACKJACK_DEBUG", default=False)
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DAILY_BACKUPS = environment.daily_backups()

PUBLIC_URL = environment.public_url()
TRUSTED_PROXIES = environment.trusted_proxies()
ADDRESS_ALLOWANCE = environment.address_allowance()
# `serve` sets this for itself and its workers: the addresses at which it listens.
LOCAL_URLS: list[str] = env.list("BLACKJACK_LOCAL_URLS", default=[])
TUNNELLED = env.bool("BLACKJACK_TUNNELLED", default=False)  # and this, with --tunnel
RUN_ID = env.str("BLACKJACK_RUN_ID", default="")  # and this, new at each start at a terminal
CSRF_TRUSTED_ORIGINS = [url for url in (PUBLIC_URL, *LOCAL_URLS) if url]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += [
    f"[{host}]" if ":" in host else host
    for url in CSRF_TRUSTED_ORIGINS
    if (host := urlsplit(url).hostname)
]
OVER_HTTPS = {  # `serve` also applies these, once a tunnel has given it an address
    "SESSION_COOKIE_SECURE": True,
    "CSRF_COOKIE_SECURE": True,
    "SECURE_SSL_REDIRECT": True,
    "SECURE_REDIRECT_EXEMPT": ["^healthz$"],
    "SECURE_HSTS_SECONDS": 30 * 24 * 3600,
    "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
    "SECURE_HSTS_PRELOAD": True,
}
if PUBLIC_URL.startswith("https:"):
    globals().update(OVER_HTTPS)

PACE = 1.0  # scales the pauses between cards

INSTALLED_APPS = [
    "tables",  # first, so that its runserver and createsuperuser are the ones used
    "tables.apps.OperatorConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]

MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "blackjack_site.middleware.CompressPages",
    "blackjack_site.middleware.security_headers",
    "blackjack_site.middleware.PlayersLanguage",
    "tables.accounts.site_cookies.site_cookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "tables.accounts.repeats.OnceOnly",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tables.common.errors.CalmErrors",
    "tables.accounts.identity.visitor_cookies",
    "tables.accounts.passphrase.middleware.AskForPassphrase",
    "tables.play.privacy.PrivateEntries",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "blackjack_site.urls"
CSRF_FAILURE_VIEW = "tables.common.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
USE_I18N = True
LANGUAGE_CODE = "en"
LANGUAGES = [  # each under its own name, as the switch lists them
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt-br", "Português"),
    ("zh-hans", "简体中文"),
]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [_PACKAGE.parent / "tables" / "locale"]
TIME_ZONE = environment.time_zone()

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tables.templatetags.clubs",
                "tables.templatetags.felt",
                "tables.templatetags.pages",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tables.site.context.this_site",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "blackjack_site.storage.StaticFiles"},
}

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "tables.backends.AnyCaseBackend",
    "django.contrib.auth.backends.ModelBackend",  # the admin's sessions may name it
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Both together: one friend's typos must not lock out everyone behind the same router.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "tables.backends.lockout_name"
AXES_LOCKOUT_CALLABLE = "tables.common.errors.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "blackjack_site.logs.Redacting"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "tables": {"level": "INFO"},
    },
}
