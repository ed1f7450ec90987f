"""Teams over the API and the stream, and through a restart of the server."""

from tests.support.clients import valid_claims


def scores(room):
    return [(line["team"], line["score"]) for line in room["team_scores"]]


def claim_any(stream):
    board = stream.until(lambda room: room["board"])["board"]
    stream.send("claim", cards=valid_claims("normal", board)[0])
    stream.until(lambda room: room["board"] != board)


def test_a_race_in_teams_goes_on_after_the_server_is_killed(make_site, person):
    with make_site() as site:
        host, mate, rival = person(site), person(site), person(site)
        code = host.open_room(mate, rival)
        at = f"rooms/{code}/"
        host.request("PATCH", at, format="race", teams=2).raise_for_status()
        host.post(f"{at}teams/", how="random")
        teams = {host.name: 1, mate.name: 1, rival.name: 2}
        for name, team in teams.items():
            host.post(f"{at}seats/", name=name, team=team)
        host.start(code)
        claim_any(mate.stream(code))
        rival.stream(code).until(lambda room: scores(room) == [(1, 0.5), (2, 0)])

        site.workers[0].kill()
        site.workers[0].start()

        hosts = host.stream(code)
        assert scores(hosts.until(bool)) == [(1, 0.5), (2, 0)]
        claim_any(rival.stream(code))
        hosts.until(lambda room: scores(room) == [(2, 1), (1, 0.5)])
        game = host.get(f"games/{host.post(f'{at}end/')['game']}/")
        assert scores(game) == [(2, 1), (1, 0.5)]
        ranking = [(each["name"], each["team"], each["rank"]) for each in game["players"]]
        assert ranking == [(rival.name, 2, 1), (mate.name, 1, 2), (host.name, 1, 2)]
