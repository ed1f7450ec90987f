from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Heartbeat
from tests.support.waiting import wait_until

pytestmark = pytest.mark.once


def test_a_server_that_is_down_for_an_hour_takes_nobodys_room_or_game(make_site, person):
    with make_site() as site:
        teacher, pupil, [worker] = person(site), person(site), site.workers
        code = teacher.open_room(pupil, visibility="public")
        teacher.start(code)
        wait_until(lambda: site.orm(Heartbeat.objects.exists), "a heartbeat")

        worker.kill()
        worker.env["TEST_NOW"] = (timezone.now() + timedelta(hours=1)).isoformat()
        worker.start()

        room = pupil.room(code)
        assert (room["owner"], room["host"]) == (teacher.name, teacher.name)
        assert room["status"] == "playing"
