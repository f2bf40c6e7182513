import os
import tempfile
from pathlib import Path

os.environ["BLACKJACK_SECRET_KEY"] = "for tests"
folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["BLACKJACK_DATA_DIR"] = folder.name
os.environ["BLACKJACK_DAILY_BACKUPS"] = "0"
os.environ["BLACKJACK_TIME_ZONE"] = "UTC"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, and starve the other workers
# The tests must never reach the database or address of a real site.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
for name in (
    "BLACKJACK_URL",
    "BLACKJACK_DEBUG",
    "BLACKJACK_ADDRESS_ALLOWANCE",
    "BLACKJACK_TRUSTED_PROXIES",
):
    os.environ.pop(name, None)

from blackjack_site.settings import *  # noqa: E402, F403
from blackjack_site.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # In a file, so that threads and servers share it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(folder.name, "test.sqlite3"))}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA temp_store=MEMORY"  # savepoints

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
PACE = 0
WHITENOISE_AUTOREFRESH = True  # or each test client starts by listing every static file
