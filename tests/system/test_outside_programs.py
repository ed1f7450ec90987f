import re
import subprocess
import sys
from email import message_from_bytes
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from tests.support.pages import html
from tests.support.services import free_port
from tests.support.site import ROOT
from tests.support.waiting import wait_until

pytestmark = pytest.mark.once


def test_the_program_in_the_api_docs_plays_a_whole_game(make_site, person):
    [program] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    with make_site(RATE_LIMITS="on") as site:
        owner = person(site).sign_up()
        token = html(owner.submit("/accounts/tokens/", label="docs")).css_first("#secret")
        command = [sys.executable, "-c", program, site.url, token.attributes["value"]]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        [game] = owner.get(f"players/{owner.name}/games/")["results"]
    assert (game["outcome"], game["help"]) == ("completed", "program")
    assert game["id"] in printed


def test_a_reset_link_goes_out_through_a_real_mail_server(make_site, person):
    inbox = []

    async def receive(server, session, envelope):
        inbox.append(message_from_bytes(envelope.content))
        return "250 OK"

    mail = Controller(SimpleNamespace(handle_DATA=receive), hostname="127.0.0.1", port=free_port())
    mail.start()
    try:
        with make_site(EMAIL_URL=f"smtp://127.0.0.1:{mail.port}") as site:
            person(site).sign_up(email="ada@example.com")
            forgetful = person(site, guest=False)
            forgetful.submit("/accounts/reset/", email="ada@example.com")
            [message] = wait_until(lambda: inbox, "the e-mail")
            [link] = re.findall(r"http://\S+", message.get_payload(decode=True).decode())
            assert "new_password1" in forgetful.http.get(link, follow_redirects=True).text
    finally:
        mail.stop()
