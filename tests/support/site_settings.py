"""Settings for the servers that tests start: the real ones, with shorter waits."""

import json
import os
from datetime import timedelta

from setwithfriends.settings import *  # noqa: F403

STATIC_ROOT = os.environ["TEST_STATIC_ROOT"]
if "TEST_REAL_HASHES" not in os.environ:
    PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

for _name, _seconds in json.loads(os.environ["TEST_TIMINGS"]).items():
    globals()[_name] = timedelta(seconds=_seconds)
