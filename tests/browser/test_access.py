from playwright.sync_api import expect


def test_my_colours_are_shown_spoken_and_kept(tab, stacked_game):
    code, host, friend = stacked_game()
    player = tab(host).enter(code)
    page = player.page
    expect(player.card("1111")).to_have_accessible_name("two striped green squiggles")
    player.press("Look and sound")
    page.get_by_label("Custom").check()
    page.get_by_label("Colour 2").fill("#0055ff")
    page.keyboard.press("Escape")
    expect(player.card("1111")).to_have_accessible_name("two striped blue squiggles")
    expect(player.card("1111").locator("svg")).to_have_css("color", "rgb(0, 85, 255)")

    friend.post(f"rooms/{code}/claims/", cards=["0111", "1111", "2111"])
    spoken = page.locator("#notice[role=status]")
    expect(spoken).to_contain_text(f"{friend.name} ")
    expect(spoken.get_by_role("img", name="one striped blue squiggle")).to_be_visible()


def test_the_game_page_loads_under_45_kb_of_script_all_its_own_and_long_cached(
    site, tab, stacked_game
):
    code, host, _ = stacked_game()
    player, responses = tab(host), []
    player.page.on("response", lambda response: responses.append(response))
    player.enter(code)
    assert all(response.url.startswith(site.url) for response in responses)
    scripts = [r for r in responses if r.request.resource_type == "script"]
    assert all("immutable" in script.headers["cache-control"] for script in scripts)
    assert any(
        "htmx" in script.url and script.headers["content-encoding"] == "gzip" for script in scripts
    )
    assert sum(int(script.headers["content-length"]) for script in scripts) <= 45_000
