import re
import subprocess
import sys
from email import message_from_bytes
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from tests.support.clients import valid_claims
from tests.support.services import free_port
from tests.support.site import ROOT
from tests.support.waiting import PATIENCE_SECONDS, wait_until

pytestmark = pytest.mark.once


def program_in(page):
    [program] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return sys.executable, "-c", program


def test_the_program_in_the_api_docs_plays_a_whole_game(make_site, person):
    with make_site(RATE_LIMITS="on") as site:
        owner = person(site).sign_up()
        command = [*program_in("api.md"), site.url, owner.make_token()]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        [game] = owner.get(f"players/{owner.name}/games/")["results"]
    assert (game["outcome"], game["help"]) == ("completed", "program")
    assert game["id"] in printed


def test_that_program_plays_a_given_deck_with_the_change_that_the_docs_give(site, person):
    page = (ROOT / "docs" / "api.md").read_text()
    [(old, new)] = re.findall(r"```diff\n +-(.*)\n +\+(.*)\n", page)
    [deck] = re.findall(r"echo '(.*)' > deck.json", page)
    *python, program = program_in("api.md")
    command = [*python, program.replace(old, new), site.url, person(site).sign_up().make_token()]
    done = subprocess.run(command, input=deck, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("2 Sets: ")


def test_the_program_in_the_socket_docs_plays_against_a_person(make_site, person):
    with make_site(RATE_LIMITS="on") as site:
        owner, rival = person(site).sign_up(), person(site)
        command = [*program_in("socket.md"), site.url, owner.make_token(), "0.2"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
            try:
                code = program.stdout.readline().split("/")[-2]
                rival.post(f"rooms/{code}/join/")
                page = rival.connect(code)
                page.until(lambda: page.status == "playing")
                # Whoever wins this race, the program must carry on.
                page.send("claim", cards=valid_claims("normal", page.board)[0])
                page.until(lambda: page.status == "finished")
                printed, _ = program.communicate(timeout=PATIENCE_SECONDS)
            finally:
                program.kill()
        [game] = owner.get(f"players/{owner.name}/games/")["results"]
        scores = rival.scores(code)
    assert (game["outcome"], game["help"], game["player_count"]) == ("completed", "program", 2)
    assert f"{owner.name} wins!" in page.text("results")
    assert f"{owner.name} {scores[owner.name]}, {rival.name} {scores[rival.name]}" in printed


def test_a_reset_link_goes_out_through_a_real_mail_server(make_site, person):
    inbox = []

    async def receive(server, session, envelope):
        inbox.append(message_from_bytes(envelope.content))
        return "250 OK"

    def next_link():
        wait_until(lambda: inbox, "the e-mail")
        [link] = re.findall(r"http://\S+", inbox.pop().get_payload(decode=True).decode())
        return link

    mail = Controller(SimpleNamespace(handle_DATA=receive), hostname="127.0.0.1", port=free_port())
    mail.start()
    try:
        with make_site(EMAIL_URL=f"smtp://127.0.0.1:{mail.port}") as site:
            (ada := person(site)).sign_up(email="ada@example.com")
            ada.submit(next_link())
            forgetful = person(site, guest=False)
            forgetful.submit("/accounts/reset/", email="ada@example.com")
            assert "new_password1" in forgetful.http.get(next_link(), follow_redirects=True).text
    finally:
        mail.stop()
