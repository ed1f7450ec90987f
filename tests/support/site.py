"""A real site: `serve` processes on a database of their own."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import httpx
from django.db import ConnectionHandler, connections

from setwithfriends import environment
from tests.support.services import dump_database, free_port, load_database
from tests.support.waiting import wait_until

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
SITE_VARIABLES = (
    *("DATA_DIR", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "SITE_URL", "RATE_LIMITS", "DEBUG"),
    *("EMAIL_URL", "TRUSTED_PROXIES", "DJANGO_SETTINGS_MODULE"),
    *("SITE_NAME", "CONTACT_EMAIL", "EMAIL_FROM", "PORT"),
    *("GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET"),
    *("OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET", "OIDC_NAME"),
)
# Through these, `make test ARGS=…` would reach a `make` that a test runs.
MAKE_VARIABLES = ("ARGS", "MAKEFLAGS", "MAKELEVEL", "MAKEOVERRIDES", "MFLAGS")


def clean_environment(**variables):
    left_out = SITE_VARIABLES + MAKE_VARIABLES
    inherited = {name: value for name, value in os.environ.items() if name not in left_out}
    return inherited | {name: str(value) for name, value in variables.items()}


class Worker:
    def __init__(self, env, folder, command=MANAGE, arguments=()):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--port", str(self.port), *arguments]
        self.env, self.folder = env, folder
        self.log_path = folder / f"worker-{self.port}.log"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        try:
            wait_until(self._answers, "the site to start", timeout=90)
        except BaseException:
            self.kill()
            raise

    def stop(self):
        self.process.terminate()
        self.process.wait(timeout=30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False


class Site:
    """`timings` replaces waits in the settings, in seconds. Other keywords are variables."""

    def __init__(
        self, folder, static_root, *, workers=1, timings=None, command=MANAGE, **variables
    ):
        self.folder = folder
        defaults = {
            "DATA_DIR": folder,
            "RATE_LIMITS": "off",
            "DJANGO_SETTINGS_MODULE": "tests.support.site_settings",
            "TEST_STATIC_ROOT": static_root,
            "TEST_TIMINGS": json.dumps({"COUNTDOWN": 0.3, "HOME_CACHED_FOR": 0} | (timings or {})),
        }
        self.env = clean_environment(**defaults | variables)
        self.workers = [Worker(self.env, folder, command) for _ in range(workers)]
        self.url = self.workers[0].url

    def __enter__(self):
        try:
            for worker in self.workers:
                worker.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for worker in self.workers:
            if worker.process:
                worker.kill()

    def manage(self, *arguments, **options):
        return subprocess.run(
            [*MANAGE, *arguments], env=self.env, capture_output=True, text=True, **options
        )

    def migrate(self):
        result = self.manage("migrate")
        assert result.returncode == 0, result.stderr

    @property
    def back_end(self):
        return "postgres" if self.env.get("DATABASE_URL") else "sqlite"

    def dump(self):
        """The database of a site that isn't running, for another to `restore`."""
        if self.back_end == "postgres":
            return dump_database(self.env["DATABASE_URL"])
        return (self.folder / "db.sqlite3").read_bytes()

    def restore(self, dump):
        if self.back_end == "postgres":
            load_database(self.env["DATABASE_URL"], dump)
        else:
            (self.folder / "db.sqlite3").write_bytes(dump)

    def orm(self, function):
        """Call the function with Django pointed at this site's database.

        It runs on a thread of its own, since connections belong to threads. The workers hear
        no push for what it writes, and catch up at their next sweep.
        """
        with mock.patch.dict(os.environ, self.env, clear=True):
            config = environment.database(self.folder)
        config["OPTIONS"].pop("pool", None)

        def run():
            connections["default"] = ConnectionHandler({"default": config})["default"]
            try:
                return function()
            finally:
                connections["default"].close()

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run).result()
