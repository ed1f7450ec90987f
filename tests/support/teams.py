"""Short ways to play in teams."""

from games.core.actions.seats import seat_person
from games.core.rendering.json import room_json
from tests.support.playing import fresh, open_room, view_of


def move_to_team(room, person, team, **more):
    seat_person(code=room.code, by=fresh(room).host, name=person.username, team=team, **more)


def room_in_teams(*teams, **options):
    """Each team is a list of people, and the very first is the host."""
    room = open_room(*(person for team in teams for person in team), teams=len(teams), **options)
    for number, team in enumerate(teams, start=1):
        for person in team:
            move_to_team(room, person, number)
    return fresh(room)


def teams_of(room):
    """As the API and the stream give them."""
    return {player["name"]: player["team"] for player in room_json(view_of(room))["players"]}


def team_scores(room):
    return [(line["team"], line["score"]) for line in room_json(view_of(room))["team_scores"]]
