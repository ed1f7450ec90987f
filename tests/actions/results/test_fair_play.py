from itertools import accumulate

import pytest

from games.actions.results.fair_play import is_inhuman
from games.engine import MODES
from games.models import RatingChange, Standing
from tests.support.playing import figures, open_room, race, result_of


@pytest.mark.parametrize(
    ("mode", "gaps", "expected"),
    [
        pytest.param("normal", [1600] * 25, False, id="a steady 40 seconds"),
        pytest.param("normal", [250, 250, 250, 5600] * 6 + [1900], False, id="40 s in bursts"),
        pytest.param("normal", [200, 250, 280], False, id="a few lucky finds"),
        pytest.param("junior", [900] * 8, False, id="a very quick junior game"),
        pytest.param("normal", [20] * 25, True, id="a script"),
        pytest.param("normal", [900] * 25, True, id="a script that sleeps"),
        pytest.param("normal", [60_000] + [50] * 24, True, id="a script that starts late"),
        pytest.param("junior", [9000] + [10] * 7, True, id="a junior script that starts late"),
        pytest.param("junior", [300] * 8, True, id="a junior script"),
    ],
)
def test_the_fastest_people_pass_and_scripts_do_not(mode, gaps, expected):
    assert is_inhuman(MODES[mode], list(accumulate(gaps))) == expected


def test_a_held_result_is_in_the_history_but_sets_no_record(wait, mia):
    game = race(wait, open_room(mia), *[mia] * 6, seconds=0.1)
    assert result_of(game, mia).verdict == "held"
    assert (figures(mia).games, figures(mia).best_ms) == (1, None)
    assert not Standing.objects.exists()


def test_the_others_in_a_game_are_rated_without_the_held_player(wait, mia, noor, omar):
    race(wait, open_room(mia, noor, omar), *[mia] * 6, noor, seconds=0.1)
    assert {change.user for change in RatingChange.objects.all()} == {noor, omar}
    assert figures(noor).rating > 1200
