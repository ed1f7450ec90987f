from django.test import Client

from accounts.models import ApiToken, User
from games.models import Standing
from tests.support.clients import PASSWORD
from tests.support.pages import html, text
from tests.support.playing import claim, figures, open_room, play_out, race, roles, start


def test_a_name_and_its_colour_can_be_changed(client_of, mia, noor):
    client = client_of(mia)
    response = client.post("/accounts/profile/", {"username": "noor", "colour": "teal"})
    assert "taken" in text(response, ".error")
    client.post("/accounts/profile/", {"username": "Zoë", "colour": "teal"})
    name = html(client.get("/")).css_first("#own-name")
    assert (name.text(), name.attributes["data-hue"]) == ("Zoë", "teal")


def test_a_new_e_mail_address_needs_the_password(client_of, mia):
    for password, expected in [("wrong", "mia@example.com"), (PASSWORD, "new@example.com")]:
        fields = {"contact-email": "New@Example.com", "contact-password": password}
        client_of(mia).post("/accounts/email/", fields)
        assert User.objects.get().email == expected


def test_a_new_password_logs_other_devices_out(client_of, mia):
    here, elsewhere = client_of(mia), client_of(mia)
    new = {"new_password1": "open diamonds", "new_password2": "open diamonds"}
    assert "isn’t your" in text(here.post("/accounts/password/", new | {"old_password": "x"}))
    here.post("/accounts/password/", new | {"old_password": PASSWORD})
    assert [client.get("/api/v1/me/").status_code for client in (here, elsewhere)] == [200, 401]


def test_a_token_is_shown_once_stored_hashed_and_revocable_by_its_owner(client_of, mia, noor):
    client = client_of(mia)
    secret = html(client.post("/accounts/tokens/", {"label": "bot"})).css_first("#secret")
    secret = secret.attributes["value"]
    assert secret not in client.get("/accounts/settings/").text
    assert secret not in repr(list(ApiToken.objects.values()))

    program = Client(headers={"Authorization": f"Bearer {secret}"})
    for revoker, status in [(client_of(noor), 200), (client, 401)]:
        revoker.post(f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/")
        assert program.get("/api/v1/me/").status_code == status


def test_a_guest_cannot_make_a_token(client_of, ada):
    client_of(ada).post("/accounts/tokens/", {"label": "bot"})
    assert not ApiToken.objects.exists()


def test_my_data_has_my_games_and_no_secrets(wait, client_of, mia, noor):
    game = race(wait, open_room(mia, noor), mia, noor)
    running = start(open_room(mia)).game
    response = client_of(mia).get("/accounts/data/")
    data = response.json()
    assert (data["email"], data["games"][0]["id"]) == ("mia@example.com", game.slug)
    assert data["games"][0]["moves"] == [
        {"number": 1, "cards": ["0000", "1000", "2000"], "ms": 5000}
    ]
    assert mia.password not in response.text
    assert f'"{running.deck[-1]}"' not in response.text


def test_deleting_an_account_leaves_other_peoples_games_whole(wait, client_of, mia, noor):
    game = race(wait, open_room(mia, noor), mia, noor, mia)
    rating, client = figures(noor).rating, client_of(mia)
    client.post("/accounts/delete/", {"password": "wrong"})
    assert client.get("/players/Mia/").status_code == 200

    client.post("/accounts/delete/", {"password": PASSWORD})
    assert client.get("/players/Mia/").status_code == 404
    assert client.get("/api/v1/me/").status_code == 401
    record = client.get(f"/api/v1/games/{game.slug}/")
    assert "Mia" not in record.text
    assert [move["player"][:6] for move in record.json()["moves"]] == ["Former", "Noor", "Former"]
    assert figures(noor).rating == rating
    assert not User.objects.filter(email="mia@example.com").exists()


def test_someone_who_deletes_their_account_mid_game_stays_off_the_boards(
    wait, client_of, mia, noor
):
    room = start(open_room(mia, noor))
    claim(room, mia)
    client_of(mia).post("/accounts/delete/", {"password": PASSWORD})
    assert roles(room) == {noor: "player"}
    wait(minutes=2)
    play_out(room, noor)
    assert not Standing.objects.filter(user=mia).exists()
    assert not mia.statistics.exists()
