"""The rules in the browser agree with games.engine, and say and draw what the server does."""

import json
from hashlib import sha256
from math import exp
from random import Random
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.utils import translation

from games.core import words
from games.core.rendering.cards import picture
from games.engine import MODES, IllegalClaim, MalformedClaim, computers, deal
from games.engine.handicaps import claim_to_hint
from games.local.data import rules_data
from tests.support.site import ROOT

EVERY_CARD = sorted({card for mode in MODES.values() for card in mode.deck})


@pytest.fixture
def ask(browser):
    """Calls a function of rules.js. The page's files come from the disk, so no site is needed."""

    def serve(route):
        if path := urlsplit(route.request.url).path.lstrip("/"):
            route.fulfill(path=ROOT / path)
        else:
            route.fulfill(content_type="text/html", body="")

    def call(name, *arguments):
        # Playwright's own encoding of values is many times slower than JSON.
        script = """async ([name, text]) => {
            const functions = await import("/tests/local/rules.js");
            return JSON.stringify(functions[name](...JSON.parse(text)));
        }"""
        text = json.dumps([rules_data(), *arguments])
        return json.loads(page.evaluate(script, [name, text]))

    with browser.new_page() as page:
        page.route("**/*", serve)
        page.goto("http://localhost/")
        yield call


def play(mode, seed):
    """A whole game: its deck, its picks, and the deal followed by each pick's table or error."""
    chance = Random(seed)
    deck = chance.sample(mode.deck, len(mode.deck))
    table = deal(mode, deck)
    picks, outcomes = [], [table]
    while claims := table.valid_claims():
        cards = chance.sample(chance.choice(claims), mode.pattern.size)
        if chance.random() < 0.3:
            cards = careless_pick(table, cards, chance)
        picks.append(cards)
        try:
            table = table.claim(cards)
        except IllegalClaim as error:
            outcomes.append(error)
        else:
            outcomes.append(table)
    return SimpleNamespace(deck=deck, picks=picks, outcomes=outcomes)


def careless_pick(table, good, chance):
    in_play = table.previous + table.board
    return chance.choice(
        [
            chance.sample(in_play, len(good)),
            [*good[1:], chance.choice(in_play)],
            [*good[1:], chance.choice(table.mode.deck)],
            chance.choice([good[1:], [*good, good[0]], [*good[1:], "9999"], [*good[1:], None]]),
            *table.found[-1:],
            *([table.previous] if table.previous else []),
        ]
    )


def replay(ask, mode, games, asked):
    """Each outcome in the engine, with its game and what the browser made of the same pick."""
    entries = ask("replay", mode.key, [(g.deck, g.picks) for g in games], asked)
    for game, seen in zip(games, entries, strict=True):
        for outcome, entry in zip(game.outcomes, seen, strict=True):
            yield game, outcome, entry


def test_every_board_verdict_and_ending_agrees_in_100_games_of_each_mode(ask):
    for mode in MODES.values():
        games = [play(mode, seed) for seed in range(100)]
        codes, endings = set(), 0
        for game, outcome, entry in replay(ask, mode, games, "table"):
            if isinstance(outcome, IllegalClaim):
                expected = outcome.code
                codes.add(outcome.code)
            else:
                cards = [list(outcome.board), list(outcome.previous), [*map(list, outcome.found)]]
                expected = [*cards, len(outcome.deck), outcome.is_over]
                endings += outcome.is_over
            assert entry == expected, f"{mode.key}, game {games.index(game)}"
        assert endings == 100
        assert codes >= {"not_a_set", "not_on_board", "malformed_claim"}
        assert ("broken_chain" in codes) == bool(mode.twist.chain)
        assert ("already_found" in codes) == mode.twist.find_all


def test_valid_claims_and_hints_agree_and_every_table_of_a_game_is_sound(ask):
    for mode in MODES.values():
        for game, table, entry in replay(ask, mode, [play(mode, 0), play(mode, 1)], "help"):
            if not isinstance(table, IllegalClaim):
                claims = sorted(list(table.pick(cards)) for cards in table.valid_claims())
                hint = list(table.pick(claim_to_hint(table, game.deck))) if claims else None
                assert entry == [claims, hint, True], mode.key


def test_wrong_picks_and_cards_are_put_in_the_same_words_in_every_language(ask):
    games = {mode.key: [play(mode, seed) for seed in range(3)] for mode in MODES.values()}
    flaws = set()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            names = ask("names", EVERY_CARD)
            assert names == [words.card_name(card, words.STANDARD) for card in EVERY_CARD]
            for key, mode in MODES.items():
                for _, error, said in replay(ask, mode, games[key], "words"):
                    if isinstance(error, IllegalClaim) and not isinstance(error, MalformedClaim):
                        assert said == words.why_illegal(error, mode)
                    if isinstance(error, IllegalClaim) and error.code == "not_a_set":
                        flaws.add("no_pairing" if error.flaw.together_with else error.flaw.kind)
    assert flaws == {*words.FLAWS, "no_pairing"}


def test_the_decks_and_every_cards_face_are_the_servers(ask):
    assert ask("decks") == [list(mode.deck) for mode in MODES.values()]
    for card, face in zip(EVERY_CARD, ask("faces", EVERY_CARD), strict=True):
        assert picture(card).endswith(f'">{face}</span>')


def test_sha256_is_right_on_both_sides_of_a_blocks_end(ask):
    texts = ["7" * length for length in range(200)]
    assert ask("digests", texts) == [sha256(text.encode()).hexdigest() for text in texts]


def test_a_computer_takes_as_long_as_online_given_the_same_luck(ask):
    # When its chance is always this number, every search in the browser has a luck of 2.
    number = 1 - exp(-2)
    for mode in MODES.values():
        deck = play(mode, 0).deck
        table = deal(mode, deck)
        plans = ask("plans", mode.key, deck, number)
        for level, plan in zip(computers.LEVELS, plans, strict=True):
            assert set(plan["cards"]) in map(set, table.valid_claims())
            chance = SimpleNamespace(
                sample=lambda *_, cards=plan["cards"]: [cards],
                gammavariate=lambda shape, scale: 2 * shape * scale,
            )
            assert plan["seconds"] == pytest.approx(computers.plan(table, level, chance).seconds)


def test_a_damaged_table_is_not_sound(ask):
    good = ask("dealt", "chain", play(MODES["chain"], 0).deck)
    board, deck = good["board"], good["deck"]
    damaged = [
        *(None, 7, "table", [], {}),
        *(good | {part: junk} for part in good for junk in (None, "0000", [None], [["0000"]])),
        good | {"board": []},
        good | {"board": [*board, board[0]]},
        good | {"board": [*board, deck[0]]},
        good | {"deck": [*deck, board[0]]},
        good | {"deck": [*deck, '"><b>']},
        good | {"previous": board[:2], "board": board[2:]},
        good | {"found": [board[:3]]},
    ]
    assert ask("soundness", "chain", [good, *damaged]) == [True] + [False] * len(damaged)
    assert ask("soundness", "junior", [good]) == [False]
