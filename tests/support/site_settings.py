"""Settings for the servers that tests start: the real ones, with shorter waits."""

import gc
import json
import os
from datetime import datetime, timedelta

from setwithfriends.settings import *  # noqa: F403
from setwithfriends.settings import DATABASES

if "PYTEST_VERSION" in os.environ:
    # Collections take a fifth of a start. `serve` sets thresholds of its own before it listens.
    gc.set_threshold(100_000)
    if "init_command" in (_options := DATABASES["default"]["OPTIONS"]):
        # Only a power cut would show the difference. A killed process loses nothing.
        _options["init_command"] += "; PRAGMA synchronous=OFF"

STATIC_ROOT = os.environ["TEST_STATIC_ROOT"]
if "TEST_REAL_HASHES" not in os.environ:
    PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

for _name, _seconds in json.loads(os.environ["TEST_TIMINGS"]).items():
    globals()[_name] = timedelta(seconds=_seconds)

if _now := os.environ.get("TEST_NOW"):
    # It imports pytest, which the servers that benchmarks measure should not carry.
    import time_machine

    _is_running = "TEST_CLOCK_STOPPED" not in os.environ
    time_machine.travel(datetime.fromisoformat(_now), tick=_is_running).start()
