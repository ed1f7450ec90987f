from games.engine.formats import RACE, SHARED, TOGETHER, Progress


def test_everyone_shares_one_board_whose_end_is_the_games():
    assert {SHARED.board_of(player) for player in range(40)} == {0}
    assert not SHARED.is_over([Progress(points=9), Progress(has_left=True)])
    assert SHARED.is_over([Progress(has_finished=True), Progress(has_finished=True)])


def test_a_tie_goes_to_whoever_got_there_first_and_the_pointless_share_last():
    early, late, best = Progress(2, last_move=3), Progress(2, last_move=6), Progress(3, last_move=7)
    best_first = sorted([Progress(), late, early, Progress(), best], key=SHARED.order)
    assert best_first == [best, early, late, Progress(), Progress()]
    assert SHARED.ranks(best_first) == [1, 2, 3, 4, 4]


def test_those_who_forfeit_rank_last_and_among_themselves_by_score():
    leaver, idle_leaver = Progress(9, 9, has_forfeited=True), Progress(has_forfeited=True)
    best_first = sorted([idle_leaver, leaver, Progress(), Progress()], key=SHARED.final_order)
    assert best_first == [Progress(), Progress(), leaver, idle_leaver]
    assert SHARED.ranks(best_first) == [1, 1, 3, 4]


def test_a_race_is_over_when_all_have_finished_or_left():
    finished, racing, gone = Progress(has_finished=True), Progress(3), Progress(has_left=True)
    assert len({RACE.board_of(player) for player in range(100)}) == 100
    assert not RACE.is_over([finished, racing])
    assert RACE.is_over([finished, gone])
    assert RACE.is_over([finished._replace(has_left=True), gone])
    assert not RACE.is_over([gone, gone])


def test_finishers_rank_by_time_and_the_rest_by_sets_and_then_by_who_got_there_first():
    best_first = [
        Progress(23, has_finished=True, last_move_ms=80_000),
        Progress(25, has_finished=True, last_move_ms=90_000),
        Progress(24, last_move_ms=119_000),
        Progress(9, last_move_ms=50_000),
        Progress(9, last_move_ms=60_000),
        Progress(),
        Progress(),
    ]
    assert sorted(best_first[3:] + best_first[2::-1], key=RACE.order) == best_first
    assert RACE.ranks(best_first) == [1, 2, 3, 4, 5, 6, 6]


def test_together_nobody_ranks_above_anyone():
    assert TOGETHER.ranks([Progress(9, 9), Progress(1, 10), Progress()]) == [1, 1, 1]
