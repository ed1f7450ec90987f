"""The page of the game on one device, as the server draws it."""

import json

from tests.support.pages import html


def test_the_page_has_the_readers_look_but_neither_their_name_nor_a_token(client, ada):
    ada.preferences = {"theme": "dark", "palette": "custom", "inks": ["#101010"] * 4}
    ada.save()
    client.force_login(ada)
    response = client.get("/local/")
    page = html(response)
    assert page.css_first("html").attributes["data-theme"] == "dark"
    palettes = json.loads(page.css_first("#colour-words").text())
    assert "black" in palettes["custom"]["cards"]["0000"]
    assert "blue" in palettes["colour-blind"]["cards"]["0200"]
    assert ada.username not in response.text
    assert "csrf" not in response.text.lower()
