"""Runs pytest, with the arguments given, on throwaway PostgreSQL and Redis servers."""

import os
import subprocess
import sys

from tests.support.services import MissingProgram, Postgres, Redis

if __name__ == "__main__":
    try:
        with Postgres() as postgres, Redis() as redis:
            env = os.environ | {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
            sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env))
    except MissingProgram as error:
        sys.exit(str(error))
