"""games.json holds whole games, played by a separate brute-force reading of the rules."""

import json
from pathlib import Path

import pytest

from games.engine import MODES, deal

GAMES = json.loads(Path(__file__).with_name("games.json").read_text())


def test_every_mode_has_recorded_games():
    assert {game["mode"] for game in GAMES} == set(MODES)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["mode"])
def test_engine_agrees_with_the_record_at_every_step(game):
    table = deal(MODES[game["mode"]], game["deck"].split())
    for step in game["steps"]:
        assert sorted(table.board) == step["board"].split()
        assert len(table.valid_claims()) == step["claims"]
        assert table.is_over == (step["claim"] is None)
        if step["claim"]:
            table = table.claim(step["claim"].split())
