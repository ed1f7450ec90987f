"""Hashes and compresses the static files at start, so that no install needs a build step."""

import hashlib
from functools import cache
from pathlib import Path
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage

# Dependencies ship these, and no page uses them.
UNUSED = ["htmax-4*", "*-4.js", "*-4.min.js", "redoc", "swagger-ui-standalone*"]


class Storage(CompressedManifestStaticFilesStorage):
    # Django's own support for imports also rewrites, and trips on, dependencies' comments.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r'(?P<matched>"(?P<url>\.\.?/[\w./-]+\.js)")', '"%(url)s"'),)),
    )

    def __init__(self) -> None:
        super().__init__()
        # A page names up to 60 files, and their addresses change only at a start.
        self.url = cache(self.url)  # type: ignore[method-assign]


def widen_worker_scope(headers: Headers, path: str, url: str) -> None:
    """Without this header, a service worker may serve only the addresses in its own folder."""
    if Path(url).name.startswith("service-worker."):
        headers["Service-Worker-Allowed"] = "/"


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / "fingerprint"
    fingerprint = _fingerprint()
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists() or stamp.read_text() != fingerprint:
            # Without `clear`, Django would keep a copy that is newer than its changed source.
            call_command(
                "collectstatic", interactive=False, verbosity=0, clear=True, ignore_patterns=UNUSED
            )
            stamp.write_text(fingerprint)


def _fingerprint() -> str:
    sources = sorted(
        (name, storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list(UNUSED)
    )
    digest = hashlib.sha256()
    for name, path in sources:
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
