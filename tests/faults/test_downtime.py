from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Heartbeat
from tests.support.waiting import wait_until

pytestmark = pytest.mark.once


def test_an_hour_down_takes_nobodys_room_or_game(make_site, person, django_db_blocker):
    with make_site() as site, django_db_blocker.unblock():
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
