import logging
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml

from setwithfriends.logs import Console
from tests.support.live_fixtures import running_or_skip
from tests.support.pages import html
from tests.support.services import Service, find_program, free_port, new_database
from tests.support.site import ROOT
from tests.support.waiting import wait_until
from tests.system.test_serve import manage

pytestmark = pytest.mark.once

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())


class Caddy(Service):
    def __init__(self, url, workers):
        self.url, self.workers = url, workers

    def command(self):
        variables = {
            "SITE_URL": self.url,
            "WORKERS": " ".join(f"127.0.0.1:{worker.port}" for worker in self.workers),
            "CADDY_OPTIONS": "default_bind 127.0.0.1",
            **dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], self.folder),
        }
        caddy = [find_program("caddy"), "run", "--config", ROOT / "deploy/Caddyfile"]
        return ["env", *(f"{name}={value}" for name, value in variables.items()), *caddy]

    def answers(self):
        try:
            return httpx.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False


def test_the_caddyfile_and_the_workers_command_serve_a_game_through_a_crash(
    make_site, postgres, redis, person
):
    url, service = f"http://127.0.0.1:{free_port()}", COMPOSE["services"]["worker-1"]
    site = make_site(
        workers=2,
        SITE_URL=url,
        DATABASE_URL=new_database(postgres.url),
        REDIS_URL=redis.url,
        TRUSTED_PROXIES=service["environment"]["TRUSTED_PROXIES"],
        METRICS_TOKEN="secret",
    )
    site.manage(*COMPOSE["services"]["migrate"]["command"], check=True)
    for worker in site.workers:
        worker.command[2:] = [*service["command"], "--port", str(worker.port)]

    with site, running_or_skip(Caddy(url, site.workers)) as proxy:
        host = person(proxy)
        code = host.open_room()
        host.start(code)
        host.connect(code).claim_any()
        token = {"Authorization": "Bearer secret", "Host": "worker-1:8000"}
        scrapes = [
            httpx.get(f"{worker.url}/metrics", headers=token).text for worker in site.workers
        ]
        assert 'setwithfriends_claims_total{result="scored"} 1.0' in "".join(scrapes)
        assert httpx.get(f"{site.workers[0].url}/metrics").status_code == 404
        assert (
            host.http.get("/metrics", headers={"Authorization": "Bearer secret"}).status_code == 404
        )

        site.workers[0].kill()
        wait_until(lambda: proxy.answers(), "the proxy")
        host.connect(code).claim_any()
        assert host.scores(code) == {host.name: 2}


def test_djangos_deployment_check_is_clean_with_an_https_address(tmp_path):
    result = manage(
        tmp_path, "check", "--deploy", "--fail-level=WARNING", SITE_URL="https://set.example"
    )
    assert result.returncode == 0, result.stderr


def test_a_reset_link_in_a_logged_address_is_hidden():
    record = logging.makeLogRecord({"msg": "Service Unavailable: /accounts/reset/Mw/d0a1-77ff/"})
    assert Console().format(record) == "Service Unavailable: /accounts/reset/…/"


def test_generated_requests_against_the_schema_cause_no_server_error(make_site, person, tmp_path):
    with make_site() as site:
        owner = person(site).sign_up()
        code = owner.open_room()
        owner.start(code)
        game = owner.post(f"rooms/{code}/end/")["game"]
        owner.request("PATCH", f"rooms/{code}/", is_practice=True)
        owner.start(code)
        token = html(owner.submit("/accounts/tokens/", label="fuzz")).css_first("#secret")
        (tmp_path / "schemathesis.toml").write_text(
            f'[parameters]\n"path.code" = "{code}"\n"path.id" = "{game}"\n'
        )
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/schema/"),
            *("--url", site.url, "--header", f"Authorization: Bearer {token.attributes['value']}"),
            *(
                "--checks=not_a_server_error",
                "--phases=coverage,fuzzing",
                "--seed=1",
                "--max-examples=15",
            ),
            # These would put the room out of reach of the rest.
            *("--exclude-operation-id=rooms_destroy", "--exclude-operation-id=rooms_leave_create"),
        ]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout[-4000:]
        assert " generated, " in result.stdout
        assert "Traceback" not in site.workers[0].log
        assert token.attributes["value"] not in site.workers[0].log
