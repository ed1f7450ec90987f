"""Notices through real servers: between workers, without Redis, and after a restart."""

import pytest

from tests.friends.trays import TraySocket

pytestmark = pytest.mark.once


def test_an_invitation_and_its_answer_cross_workers_whatever_is_down(farm, person):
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

    farm.redis.stop()
    recipient.request("DELETE", f"invitations/{first}/")
    assert [tab.next() for tab in tabs] == [[], []]
    assert senders_tab.next() == [f"{recipient.name} has declined your invitation."]

    other.kill()
    invite()
    other.start()
    assert (tab := open_page(recipient, via=other.url)).next() == invited
    recipient.post(f"rooms/{code}/join/")
    assert tab.next() == []
