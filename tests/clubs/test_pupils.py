import pytest
from django.apps import apps
from django.core import serializers
from django.utils import timezone

from accounts.actions import delete_account, rename
from accounts.models import User
from games.clubs.actions.clubs import delete_club
from games.clubs.actions.members import remove_member
from games.clubs.actions.pupil_log_in import find_pupil_by_code
from games.clubs.actions.pupils import add_pupils, replace_codes, save_hand
from games.clubs.admin import close_club
from games.clubs.queries import progress_of_class, pupils_by_name
from games.core.actions.rebuilding import rebuild_all_statistics
from games.core.actions.rooms import configure_room, hand_over, play_solo
from games.core.actions.seats import join_room, kick, leave_room
from games.friends.queue.actions import enter_queue
from games.models import Period, PupilWeek, Standing
from games.moderation.actions import reports
from games.moderation.actions.reports import block
from games.moderation.actions.rooms import watch_room
from games.moderation.actions.rulings import settle_report
from games.site.tidying import tidy
from games.solo.actions import take_up_challenge
from tests.support.clubs import add_teacher, gather, join, make_class, make_club
from tests.support.playing import (
    ADDRESS,
    connected,
    fresh,
    guest,
    member,
    open_room,
    play_out,
    race,
    refused,
    result_of,
    say,
    see,
    start,
    view_of,
)


def names(club):
    return [pupil.username for pupil in pupils_by_name(club)]


def whole_database():
    rows = (row for model in apps.get_models() for row in model.objects.all())
    return serializers.serialize("json", rows)


def test_namesakes_are_numbered_within_a_class_and_nowhere_else(wait, mia, noor):
    jack = member("Jack")
    club, *_ = make_class(mia, "Jack", "jack", "Jack 2", "Mia", "x" * 25, "x" * 25)
    other, _ = make_class(noor, "Jack")
    assert names(club) == ["Jack", "jack 2", "Jack 2 2", "Mia 2", "x" * 23 + " 2", "x" * 25]
    assert (names(other), User.objects.named("JACK").get()) == (["Jack"], jack)
    rename(by=noor, name="Mia 2")


def test_a_pupil_makes_way_for_a_teacher_of_the_same_name(wait, committing, mia, noor):
    club, *_ = make_class(mia, "Noor", "Zed")
    add_teacher(club, mia, noor)
    with committing():
        rename(by=mia, name="zed")
    assert names(club) == ["Noor 2", "Zed 2"]


def test_kick_goes_by_the_numbered_name(wait, mia):
    club, first, second = make_class(mia, "Jack", "Jack")
    kick(code=gather(club, first, second).code, by=mia, name="jack 2")
    assert [line.person.name for line in view_of(club.room).players] == ["Jack"]


def test_a_list_is_added_whole_or_not_at_all(wait, mia):
    club, *_ = make_class(mia, *(f"Pupil {number}" for number in range(98)))
    for typed, code in ((["A", "B", "C"], "club_full"), (["Ada", "a/b"], "bad_name")):
        with refused(code):
            add_pupils(club, by=mia, typed_names=typed)
    with refused("not_a_class"):
        add_pupils(make_club(mia), by=mia, typed_names=["Ada"])
    assert len(names(club)) == 98


def test_a_code_is_read_as_a_child_types_it_and_is_never_stored(wait, mia):
    _, pupil = make_class(mia, "Ada")
    for typed in (pupil.code.lower(), " ".join(pupil.code), f"{pupil.code[:3]}-{pupil.code[3:]} "):
        assert find_pupil_by_code(typed, address=ADDRESS) == pupil
    assert pupil.code not in whole_database()


def test_a_school_can_mistype_but_nobody_can_guess(rate_limits, mia):
    _, pupil = make_class(mia, "Ada")
    for typed in ["BCD"] * 300 + ["BCDBCDBCD"] * 199:
        with refused("bad_code"):
            find_pupil_by_code(typed, address=ADDRESS)
    for _ in range(300):
        find_pupil_by_code(pupil.code, address=ADDRESS)
    with refused("bad_code"):
        find_pupil_by_code("BCDBCDBCD", address=ADDRESS)
    with refused("rate_limited"):
        find_pupil_by_code(pupil.code, address=ADDRESS)


def test_a_new_code_ends_the_old_one_and_its_sessions(client_of, mia):
    club, ada, ben = make_class(mia, "Ada", "Ben")
    adas, bens = client_of(ada), client_of(ben)
    [card] = replace_codes(club, by=mia, pupil_ids=[ada.pk])
    assert [each.get("/api/v1/me/").status_code for each in (adas, bens)] == [401, 200]
    assert find_pupil_by_code(card.code, address=ADDRESS) == ada
    assert len(replace_codes(club, by=mia)) == 2
    for old in (ada.code, ben.code, card.code):
        with refused("bad_code"):
            find_pupil_by_code(old, address=ADDRESS)


def test_a_pupil_goes_nowhere_else(wait, mia, noor):
    _, pupil = make_class(mia, "Ada")
    challenge = result_of(race(wait, open_room(noor), noor), noor).challenge
    for step in (
        lambda: join_room(code=open_room(noor).code, by=pupil),
        lambda: join_room(code=open_room(noor, visibility="public").code, by=pupil),
        lambda: enter_queue(by=pupil, mode="normal"),
        lambda: take_up_challenge(by=pupil, challenge=challenge, address=ADDRESS),
        lambda: join(make_club(noor), pupil),
        lambda: say(None, pupil, "hello"),
        lambda: rename(by=pupil, name="Other"),
        lambda: delete_account(by=pupil),
    ):
        with refused("pupil"):
            step()


def test_nobody_else_enters_a_pupils_own_room(wait, mia, val):
    _, ada, ben = make_class(mia, "Ada", "Ben")
    for room in (play_solo(by=ada, mode="junior", address=ADDRESS), open_room(ada)):
        for other in (ben, mia, guest(room.code)):
            with refused("no_such_room"):
                join_room(code=room.code, by=other, watch=True)
        with refused("in_class"):
            watch_room(room, by=val)


def test_a_pupil_never_hosts_and_cannot_chat_until_the_teacher_allows_it(wait, mia):
    club, ada = make_class(mia, "Ada")
    room = gather(club, ada)
    with refused("chat_off"):
        say(room, ada, "hello")
    with refused("not_eligible"):
        hand_over(code=room.code, by=mia, name="Ada")
    configure_room(code=room.code, by=mia, has_chat=True)
    say(room, ada, "hello")
    leave_room(code=room.code, by=mia)
    wait(hours=1)
    see(room, ada)
    assert (fresh(room).owner, fresh(room).host) == (mia, mia)


def test_a_saved_hand_is_there_when_the_pupil_comes(wait, mia):
    club, ada, ben = make_class(mia, "Ada", "Ben")
    save_hand(club, by=mia, pupil=ada, hand="hints")
    game = start(gather(club, ada, ben)).game
    assert dict(game.participants.values_list("user", "hand")) == {ada.pk: "hints", ben.pk: ""}


def test_the_weeks_count_a_pupils_games_with_the_class_and_alone(wait, mia):
    club, ada, ben = make_class(mia, "Ada", "Ben")
    configure_room(code=club.room.code, by=mia, format="shared")
    race(wait, gather(club, ada, ben), ada, ada, ben, seconds=4)
    first = Period.WEEK.start(timezone.localdate())
    wait(weeks=1)
    play_out(connected(play_solo(by=ada, mode="junior", address=ADDRESS)), ada)

    def figures():
        rows = progress_of_class(club, [first, Period.WEEK.start(timezone.localdate())])
        return [[w and (w.games, w.median_ms, w.accuracy) for w in row.weeks] for row in rows]

    expected = [[(1, 4000, 1), (1, 0, 1)], [(1, 4000, 1), None]]
    assert figures() == expected
    rebuild_all_statistics()
    assert figures() == expected


def test_a_classs_games_leave_no_public_figure(wait, mia, noor):
    club, ada = make_class(mia, "Ada")
    add_teacher(club, mia, noor)
    configure_room(code=club.room.code, by=mia, format="shared")
    race(wait, gather(club, mia), mia)
    game = race(wait, gather(club, ada, noor), mia, ada, noor)
    assert not game.is_rated
    assert not Standing.objects.exists()
    assert not mia.statistics.exists()


@pytest.mark.parametrize("how", ["pupil removed", "class deleted", "teacher deleted", "closed"])
def test_a_pupils_name_is_deleted_from_every_table(wait, committing, mia, val, how):
    club, pupil, other = make_class(mia, "Zebedee", "Ben")
    configure_room(code=club.room.code, by=mia, has_chat=True, format="shared")
    race(wait, room := gather(club, pupil, other), pupil, other)
    for subject in (say(room, pupil, "boo"), pupil):
        report = reports.report(by=other, subject=subject, reason="rude", room=room)
        settle_report(report, by=val, ruling="mute")
    with committing():
        if how == "pupil removed":
            remove_member(club, by=mia, member=pupil)
        elif how == "class deleted":
            delete_club(club, by=mia)
        elif how == "teacher deleted":
            delete_account(by=mia)
        else:
            close_club(club, by=val, reason="Spam")
    assert "zebedee" not in whole_database().lower()
    assert not PupilWeek.objects.filter(user=pupil).exists()
    with refused("bad_code"):
        find_pupil_by_code(pupil.code, address=ADDRESS)


def test_tidy_finishes_deleting_a_class_and_spares_pupils_in_the_holidays(wait, mia):
    kept, deleted = make_class(mia, "Ada")[0], make_class(mia, "Zebedee")[0]
    delete_club(deleted, by=mia)  # Its worker dies at the commit.
    wait(days=90)
    tidy()
    assert names(kept) == ["Ada"]
    assert "Zebedee" not in whole_database()


def test_an_outsiders_report_on_a_teacher_copies_none_of_the_classs_chat(wait, mia, noor):
    club, pupil = make_class(mia, "Zebedee")
    configure_room(code=club.room.code, by=mia, has_chat=True)
    say(None, mia, "Hello")
    say(club.room, mia, "Well done, Zebedee")
    for reporter, copied in ((noor, ["Hello"]), (pupil, ["Hello", "Well done, Zebedee"])):
        report = reports.report(by=reporter, subject=mia, reason="rude")
        assert [line["text"] for line in report.chat] == copied


def test_a_former_teacher_keeps_no_pupils_name_among_their_blocks(client_of, mia, noor, ada):
    club, pupil = make_class(mia, "Zebedee")
    add_teacher(club, mia, noor)
    for person in (pupil, ada):
        block(by=noor, person=person)
    remove_member(club, by=mia, member=noor)
    assert client_of(noor).get("/accounts/data/").json()["blocked"] == ["Ada"]
