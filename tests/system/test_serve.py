import re
import socket
import subprocess
import sys

import httpx
import pytest
from django.contrib.sessions.models import Session

from games.models import Game
from setwithfriends import environment
from tests.support.pages import html
from tests.support.services import free_port
from tests.support.site import MANAGE, ROOT, Worker, clean_environment
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.once, pytest.mark.system]
APPLICATION = "setwithfriends.asgi:application"


def manage(folder, *arguments, **variables):
    env = clean_environment(**{"DATA_DIR": folder} | variables)
    return subprocess.run(
        [*MANAGE, *arguments], env=env, capture_output=True, text=True, timeout=60
    )


def assert_fails_in_one_line(result, cause):
    assert result.returncode != 0
    [line] = (result.stdout + result.stderr).splitlines()
    assert cause in line


def test_an_unreachable_database_is_named_in_one_line_without_its_password(tmp_path):
    url = f"postgres://set:hunter2@127.0.0.1:{free_port()}/set"
    result = manage(tmp_path, "serve", "--port", "0", DATABASE_URL=url)
    assert_fails_in_one_line(result, "Connection refused")
    assert "hunter2" not in result.stderr


def test_a_damaged_database_is_named_in_one_line(tmp_path):
    (tmp_path / "db.sqlite3").write_text("This is no database. " * 100)
    assert_fails_in_one_line(manage(tmp_path, "serve", "--port", "0"), "a damaged one a backup")


def test_a_port_in_use_is_named_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        result = manage(tmp_path, "serve", "--port", str(squatter.getsockname()[1]))
    assert_fails_in_one_line(result, "already in use")


def test_serving_the_network_prints_an_address_that_is_allowed_and_used_in_invites(
    make_site, person
):
    site = make_site()
    with Worker(site.env, site.folder, arguments=["--host", "0.0.0.0"]) as worker:
        [address] = re.findall(r"http://([\d.]+:\d+)/", worker.log)
        assert address.split(":")[0] == [*environment.network_addresses(), "127.0.0.1"][0]
        assert httpx.get(worker.url, headers={"Host": address}).status_code == 200
        assert httpx.get(worker.url, headers={"Host": "elsewhere.example"}).status_code == 400
        host = person(worker)
        code = host.open_room()
        assert f"http://{address}/rooms/{code}/" in host.http.get(f"/rooms/{code}/").text


def under_daphne(site):
    [worker] = site.workers
    worker.command = [sys.executable, "-m", "daphne", "-p", str(worker.port), APPLICATION]
    worker.env = worker.env | {"PYTHONPATH": str(ROOT)}
    return site


def under_serve(site):
    return site


@pytest.mark.parametrize("run", [under_serve, under_daphne])
def test_any_worker_tidies_by_itself(make_site, person, django_db_blocker, run):
    timings = {"TIDY_EVERY": 0.2, "OFFLINE_AFTER": 1, "ABANDONED_AFTER": 1}
    with run(make_site(timings=timings)) as site, django_db_blocker.unblock():
        expired = Session.objects.filter(pk="expired")
        site.orm(lambda: expired.create(pk="expired", expire_date="2001-01-01T00:00Z"))
        wait_until(lambda: not site.orm(expired.exists), "the session to go")
        host = person(site)
        game = host.post(f"rooms/{host.open_room()}/start/")["game"]
        wait_until(lambda: host.request("GET", f"games/{game}/").is_success, "the game to end")
        assert host.get(f"games/{game}/")["outcome"] == "abandoned"


def test_plain_daphne_serves_a_game(make_site, person):
    site = make_site()
    with under_daphne(site):
        host, friend = person(site), person(site)
        code = host.open_room(friend, mode="junior")
        hosts, friends = host.connect(code), friend.connect(code)
        hosts.send("start")
        hosts.until(lambda: hosts.status == "playing")
        while hosts.status == "playing":
            hosts.claim_any("junior")
        friends.until(lambda: f"{host.name} wins!" in friends.text("results"))
        assert "immutable" in host.http.get(static_file(host)).headers["Cache-Control"]


def static_file(person):
    return html(person.http.get("/")).css_first("link[rel=stylesheet]").attributes["href"]


@pytest.mark.parametrize("run", [under_serve, under_daphne])
def test_a_due_time_is_met_with_no_socket_or_call(make_site, person, django_db_blocker, run):
    with run(make_site(timings={"SWEEP_EVERY": 0.2})) as site, django_db_blocker.unblock():
        host = person(site)
        host.post(f"rooms/{host.open_room(person(site))}/start/")
        wait_until(lambda: site.orm(Game.objects.exists), "the deal")


def test_a_bad_setting_is_named_in_one_line(tmp_path):
    assert_fails_in_one_line(manage(tmp_path, "serve", RATE_LIMITS="offf"), "RATE_LIMITS")


def test_empty_variables_give_a_safe_site_with_a_generated_key(make_site):
    site = make_site(
        **dict.fromkeys(["SITE_URL", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "RATE_LIMITS"], "")
    )
    shown = "s.RATE_LIMITS, s.DEBUG, len(s.SECRET_KEY) > 50"
    program = f"from django.conf import settings as s; print({shown})"
    assert site.manage("shell", "--no-imports", "-c", program).stdout == "True False True\n"
