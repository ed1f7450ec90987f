"""Settings for a later version of the site, whose changed static files are in TEST_NEW_STATIC."""

import os
from pathlib import Path

from tests.support.site_settings import *  # noqa: F403
from tests.support.site_settings import STATICFILES_DIRS

STATICFILES_DIRS = [Path(os.environ["TEST_NEW_STATIC"]), *STATICFILES_DIRS]
