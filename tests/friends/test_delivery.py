"""Notices and the queue on real servers: between workers, without Redis, and after a restart."""

import pytest

from tests.friends.trays import TraySocket
from tests.support.waiting import wait_until

pytestmark = pytest.mark.once


def test_invitations_and_pairings_cross_workers_whatever_is_down(farm, person):
    sender, recipient = person(farm), person(farm)
    sender.start(sender.open_room(recipient))  # Now they have played each other.
    code, other = sender.open_room(), farm.workers[1]
    invited = [f"{sender.name} invites you to play. Normal"]

    def open_page(who, **options):
        return who.dial("/ws/notices/", client=TraySocket, **options)

    def invite():
        return sender.post(f"rooms/{code}/invitations/", name=recipient.name)["id"]

    tabs = [open_page(recipient), open_page(recipient, via=other.url)]
    senders_tab = open_page(sender, via=other.url)
    assert [tab.next() for tab in (*tabs, senders_tab)] == [[], [], []]
    first = invite()
    assert [tab.next() for tab in tabs] == [invited, invited]

    here, there = person(farm), person(farm)
    there.http.base_url = other.url
    here.post("queue/")
    assert there.post("queue/")["room"] == here.get("queue/")["room"] is not None

    farm.redis.stop()
    there.request("DELETE", "queue/")
    assert here.get("queue/") == {"status": "waiting", "room": None}
    recipient.request("DELETE", f"invitations/{first}/")
    assert [tab.next() for tab in tabs] == [[], []]
    assert senders_tab.next() == [f"{recipient.name} has declined your invitation."]

    other.kill()
    invite()
    other.start()
    assert (tab := open_page(recipient, via=other.url)).next() == invited
    recipient.post(f"rooms/{code}/join/")
    assert tab.next() == []

    assert here.get("queue/")["status"] == "waiting"
    pairing = there.post("queue/")["room"]
    assert here.get("queue/") == {"status": "matched", "room": pairing}
    for each in (here, there):
        each.post(f"rooms/{pairing}/join/")
    wait_until(
        lambda: {each.room(pairing)["status"] for each in (here, there)} == {"playing"}, "the deal"
    )
