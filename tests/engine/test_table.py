from dataclasses import FrozenInstanceError
from itertools import combinations

import pytest

from games.engine import (
    MODES,
    AlreadyFound,
    BrokenChain,
    Flaw,
    MalformedClaim,
    Miss,
    Mode,
    NotOnBoard,
    Pattern,
    Table,
    deal,
    describe,
)
from tests.engine.test_figures import CAP

NORMAL, ULTRASET, CHAIN = MODES["normal"], MODES["ultraset"], MODES["chain"]
SET = ("0000", "1000", "2000")
OTHER_SET = ("0111", "1111", "2111")
FILLER = tuple(card for card in CAP if card not in SET + OTHER_SET)


def whole_deck_on_the_board(mode):
    return Table(mode, deck=(), board=mode.deck)


@pytest.mark.parametrize(
    ("card", "name"),
    [
        ("1001", "two striped red ovals"),
        ("0110", "one solid green squiggle"),
        ("3333", "four half-filled orange bow ties"),
        ("00001", "one solid red oval in a dotted frame"),
        ("2222", "three open purple diamonds"),
    ],
)
def test_cards_have_spoken_names(card, name):
    assert describe(card) == name


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("0001 1001 2000", "Shading: two are striped and one is solid."),
        ("0000 1000 2200", "Colour: two are red and one is purple."),
        ("0010 1020 2020", "Shape: two have diamonds and one has squiggles."),
        ("0000 0100 2200", "Number: two have one symbol and one has three symbols."),
    ],
)
def test_a_miss_names_the_feature_that_spoils_it(cards, reason):
    with pytest.raises(Miss) as caught:
        whole_deck_on_the_board(NORMAL).claim(cards.split())
    assert str(caught.value) == reason


@pytest.mark.parametrize(
    ("mode", "cards", "flaw"),
    [
        ("normal", "0001 1001 2000", Flaw("uneven", 3, ("1", "1", "0"))),
        ("4set", "0000 1000 2000 3300", Flaw("uneven", 1, ("0", "0", "0", "3"))),
        ("ultraset", "0000 2220 0120 2102", Flaw("unpairable", 3, ("0", "0", "0", "2"))),
        ("ultraset", "0000 0100 1000 2200", Flaw("unpairable", 0, ("0", "0", "1", "2"), (1,))),
        ("ghostset", "0000 1000 0100 1100 0200 2200", Flaw("thirds_uneven", 0, tuple("010102"))),
    ],
)
def test_a_miss_has_its_flaw_as_data(mode, cards, flaw):
    with pytest.raises(Miss) as caught:
        deal(MODES[mode], cards.split()).claim(cards.split())
    assert caught.value.flaw == flaw
    assert str(caught.value) == flaw.sentence()


def test_a_programs_own_pattern_needs_only_a_sentence_for_its_flaw():
    class Twins(Pattern):
        name, size = "Twins", 2

        def find(self, cards):
            return (pair for pair in combinations(cards, 2) if not self.flaw(pair))

        def flaw(self, cards, features=None):
            return None if cards[0][0] == cards[1][0] else "The numbers differ."

    table = deal(Mode("twins", "Twins", "", Twins(), NORMAL.deck), ["0000", "0111", "1000"])
    with pytest.raises(Miss, match="The numbers differ"):
        table.claim(["0000", "1000"])
    assert table.claim(["0000", "0111"]).is_over


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        (
            "0011 1121 2011 2100",
            "Shading: three are striped and one is solid, so no pairing works.",
        ),
        (
            "0000 0100 1000 2200",
            "No way of pairing these cards works for number and colour at once.",
        ),
        (
            "0000 0110 1010 1100",
            "No way of pairing these cards works for number, colour and shape at once.",
        ),
    ],
)
def test_an_ultraset_miss_blames_what_no_pairing_can_mend(cards, reason):
    with pytest.raises(Miss) as caught:
        whole_deck_on_the_board(ULTRASET).claim(cards.split())
    assert str(caught.value) == reason


def test_an_ultraset_splits_into_pairs_with_one_third_card():
    pairs = ULTRASET.pattern.pairs(("0000", "0120", "2220", "2100"))
    assert pairs == (("0000", "2220", "1110"), ("0120", "2100", "1110"))


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        (["0000", "0000", "0000"], "same card twice"),
        (["0000", "1000"], "three cards, not 2"),
        (["0000", "1000", "2000", "0001"], "three cards, not 4"),
        (["0000", "1000", "3000"], "isn’t a card"),
        (["0000", "1000", "20000"], "isn’t a card"),
        ([0, 1000, 2000], "strings"),
        ([["0000"], None, {}], "strings"),
        (None, "list of three"),
        ("000", "list of three"),
        (dict.fromkeys(SET), "list of three"),
    ],
)
def test_a_malformed_claim_says_what_is_wrong(cards, reason):
    with pytest.raises(MalformedClaim, match=reason):
        whole_deck_on_the_board(NORMAL).claim(cards)


def test_a_set_of_undealt_cards_is_refused():
    with pytest.raises(NotOnBoard, match="isn’t on the board"):
        deal(NORMAL, NORMAL.deck).claim(SET)


@pytest.mark.parametrize("deck", [["0000", "0000"], ["0001"], ["nope"]])
def test_a_deck_holds_only_its_modes_cards_once_each(deck):
    with pytest.raises(ValueError, match="only its cards"):
        deal(MODES["junior"], deck)


def test_tables_are_immutable():
    table = deal(NORMAL, SET)
    assert table.claim(SET).is_over
    assert table.board == SET
    with pytest.raises(FrozenInstanceError):
        table.board = ()


def test_new_cards_fill_the_gaps_in_dealing_order():
    a, b, c = SET
    table = Table(NORMAL, deck=OTHER_SET, board=(FILLER[0], a, *FILLER[1:5], b, *FILLER[5:9], c))
    x, y, z = OTHER_SET
    assert table.claim(SET).board == (FILLER[0], x, *FILLER[1:5], y, *FILLER[5:9], z)


def test_a_shrinking_board_moves_only_the_cards_past_its_new_end():
    a, b, c = SET
    board = (a, *OTHER_SET, b, *FILLER[:7], FILLER[7], c, FILLER[8])
    after = Table(NORMAL, deck=FILLER[9:], board=board).claim(SET)
    assert after.board == (FILLER[7], *OTHER_SET, FILLER[8], *FILLER[:7])
    assert after.deck == FILLER[9:]


def test_a_big_board_that_needs_more_cards_refills_instead_of_shrinking():
    table = Table(NORMAL, deck=OTHER_SET, board=(*SET, *FILLER[:12]))
    assert table.claim(SET).board == (*OTHER_SET, *FILLER[:12])


def test_a_chain_takes_exactly_one_card_from_the_previous_set():
    table = deal(CHAIN, [*SET, *OTHER_SET, "2222"])
    assert table.previous == ()
    table = table.claim(SET)
    assert table.previous == SET
    for cards in (OTHER_SET, SET):
        with pytest.raises(BrokenChain, match="exactly one"):
            table.claim(cards)
    assert set(table.claim(["1111", "0000", "2222"]).previous) == {"0000", "1111", "2222"}


@pytest.mark.parametrize(
    ("mode", "cards", "reason"),
    [
        ("4set", "0000 1000 2000 3300", "Colour: three are red and one is orange."),
        (
            "4set",
            "0000 1000 2010 3030",
            "Shape: two have ovals, one has squiggles and one has bow ties.",
        ),
        (
            "megaset",
            "00000 10000 20002",
            "Frame: two have a thick frame and one has a corner frame.",
        ),
        (
            "ghostset",
            "0000 1000 0100 1100 0200 2200",
            "Number: however you pair these, two third cards match and the other doesn’t.",
        ),
    ],
)
def test_the_other_patterns_explain_their_misses(mode, cards, reason):
    with pytest.raises(Miss) as caught:
        deal(MODES[mode], cards.split()).claim(cards.split())
    assert reason in str(caught.value)


def test_a_puzzles_cards_stay_and_each_set_scores_once():
    table = deal(MODES["puzzle"], SET + OTHER_SET).claim(SET)
    assert table.board == SET + OTHER_SET
    with pytest.raises(AlreadyFound):
        table.claim(reversed(SET))
    assert table.claim(OTHER_SET).is_over


def test_shuffle_moves_the_cards_the_same_way_every_time():
    shuffled, plain = (
        deal(MODES[key], SET + FILLER[:6]).claim(SET) for key in ("shuffle", "normal")
    )
    assert sorted(shuffled.board) == sorted(plain.board)
    # Stored games replay through this order, so it can never change.
    assert [plain.board.index(card) for card in shuffled.board] == [5, 3, 0, 2, 4, 1]
