"""Two people go from strangers to friends to a finished match, on a phone and a laptop."""

from contextlib import contextmanager

from playwright.sync_api import expect

from games.models import Room
from tests.support import playing
from tests.support.tabs import SMALL_PHONE


def test_two_strangers_become_friends_and_finish_a_match(site, person, tab):
    ada, ben = person(site).sign_up(), person(site).sign_up()
    laptop, phone = tab(ada), tab(ben, **SMALL_PHONE)
    find_each_other(laptop, phone)
    code = phone.code
    site.orm(lambda: play_out(Room.objects.get(code=code)))
    become_friends(laptop, phone)
    invite_in_the_middle_of_a_game(laptop, phone, ben.name)
    play_a_match(site, laptop, phone)
    assert ada.room(laptop.code)["match_winner"] == ben.name

    phone.page.goto("/friends/")
    phone.press("Options")
    phone.press("Remove friend")
    expect(phone.page.locator("#friend-list")).to_have_count(0)


def find_each_other(laptop, phone):
    """The phone plays solo while it waits, and declines the first pairing."""
    for each in (phone, laptop):
        each.page.goto("/queue/?mode=junior")
    phone.press("Find an opponent")
    phone.press("Play solo")
    phone.wait_for_status("playing")
    expect(tray(phone)).to_contain_text("Looking for an opponent")
    with game_undisturbed(phone):
        laptop.press("Find an opponent")
        for each in (phone, laptop):
            expect(each.page).to_have_title("Opponent found!")

    laptop.press("Accept")
    expect(laptop.page.get_by_text("Waiting for your opponent…")).to_be_visible()
    expect(laptop.page.get_by_text("Your friends will appear here")).to_be_hidden()
    phone.press("Decline")
    expect(laptop.page.get_by_text("you’re first in the queue")).to_be_visible()

    phone.page.goto("/")
    phone.choose_mode("junior")
    phone.page.get_by_role("button", name="Find an opponent").click()
    for each in (phone, laptop):
        each.press("Accept")
    phone.wait_for_status("playing")
    expect(laptop.page).to_have_url(phone.page.url)


def become_friends(laptop, phone):
    """The laptop asks from the game's ending, and its home page changes without a reload."""
    laptop.press("Add friend")
    expect(laptop.page.locator("#friendship")).to_have_text("Withdraw friend request")
    laptop.page.clock.install()
    laptop.page.goto("/")
    expect(laptop.page.locator("#online-friends")).to_contain_text("No friends online")

    phone.press("Accept")
    expect(tray(laptop)).to_contain_text("accepted your friend request")
    laptop.page.clock.fast_forward(10_000)
    expect(laptop.page.locator("#online-friends li")).to_contain_text(phone.name)


def invite_in_the_middle_of_a_game(laptop, phone, name):
    """The phone declines, and is asked again from the room."""
    phone.page.goto("/")
    phone.page.get_by_role("button", name="Play solo").click()
    phone.wait_for_status("playing")
    with game_undisturbed(phone):
        laptop.press("Invite")
        expect(tray(phone)).to_contain_text("invites you to play.")
    phone.press("Decline")
    expect(tray(laptop)).to_contain_text(f"{name} has declined")
    expect(tray(phone)).to_be_empty()

    laptop.page.locator(".invitees").get_by_role("button", name=name).click()
    phone.press("Accept")
    phone.press("Leave anyway")
    expect(tray(laptop)).to_contain_text(f"{name} has accepted")
    expect(phone.page).to_have_url(laptop.page.url)


def play_a_match(site, laptop, phone):
    code = laptop.code
    laptop.open_settings().press("First to 2")
    expect(phone.page.locator("#match")).to_contain_text("First to 2 wins")
    for wins in (1, 2):
        site.orm(lambda: playing.start(Room.objects.get(code=code), playing.ONE_TWO_THREE, True))
        phone.wait_for_status("playing")
        phone.select(*playing.ONE_TWO_THREE)
        for each in (laptop, phone):
            expect(each.page.locator(".match b")).to_have_text([str(wins), "0"])
    expect(phone.page.locator("#results").get_by_text("The match is yours.")).to_be_visible()


def play_out(room):
    playing.play_out(room, *playing.roles(room))


def tray(tab):
    return tab.page.locator("#tray")


@contextmanager
def game_undisturbed(player):
    """A notice that arrives meanwhile keeps under the board, and leaves the focus and the picks."""
    page = player.page
    player.select(card := player.board[0])
    board, focused = page.locator("#table").bounding_box(), page.locator(":focus").element_handle()
    yield
    assert page.locator("#table").bounding_box() == board
    assert page.locator("#tray .notice").bounding_box()["y"] >= board["y"] + board["height"]
    assert focused.evaluate("element => element === document.activeElement")
    assert player.selection == {card}
