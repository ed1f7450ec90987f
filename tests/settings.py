"""Settings for the test process. It never touches a real site's data."""

import atexit
import os
import shutil
import tempfile
from datetime import timedelta

_data_dir = tempfile.mkdtemp(prefix="setwithfriends-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ.update(
    DATA_DIR=_data_dir,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TEST_REDIS_URL", ""),
    RATE_LIMITS="off",
    SITE_URL="",
    SITE_NAME="",
    CONTACT_EMAIL="",
    DEBUG="",
    EMAIL_URL="",
    GOOGLE_CLIENT_ID="",
    GOOGLE_CLIENT_SECRET="",
    OIDC_ISSUER="",
    OIDC_CLIENT_ID="",
    OIDC_CLIENT_SECRET="",
    OIDC_NAME="",
)

from setwithfriends.settings import *  # noqa: E402, F403
from setwithfriends.settings import DATA_DIR, DATABASES, MIDDLEWARE  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in production: threads lock an in-memory database differently.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

# The real one is read from the database, which not every test may use.
SECRET_KEY = "a key for the tests that run in this process"
HOME_CACHED_FOR = timedelta(0)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
# It would index every static file for each test client. Tests on real servers go through it.
MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")
# It is asynchronous, which would cost each of a test client's requests a thread and an event loop.
MIDDLEWARE.remove("setwithfriends.probes.probe_middleware")
