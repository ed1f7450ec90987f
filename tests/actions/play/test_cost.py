from unittest import mock

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.push import fragments
from games.push.layer import Outbox
from tests.support.playing import ONE_TWO_THREE, claim, guest, open_room, start


def test_a_claim_costs_the_same_in_a_room_of_240_as_in_a_room_of_2(
    wait, ada, ben, django_capture_on_commit_callbacks
):
    crowd = [guest(f"Pupil {number}") for number in range(239)]
    costs = []
    for room in (open_room(ada, ben), open_room(ada, *crowd)):
        start(room, ONE_TWO_THREE)
        with (
            mock.patch.object(fragments, "move", wraps=fragments.move) as renders,
            mock.patch.object(Outbox, "send") as sends,
            CaptureQueriesContext(connection) as queries,
            django_capture_on_commit_callbacks(execute=True),
        ):
            claim(room, ada, ONE_TWO_THREE)
        html = sends.call_args.args[0]["html"]
        costs.append(
            (len(queries), renders.call_count, sends.call_count, len(html.partition("</data>")[2]))
        )
    assert costs[0] == costs[1]
    assert costs[0][1:3] == (1, 1)
