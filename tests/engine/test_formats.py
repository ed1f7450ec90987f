from games.engine.formats import SHARED, Progress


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
