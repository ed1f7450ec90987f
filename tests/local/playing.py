"""Plays the game on one device by touch, as the people around a tablet do."""

from itertools import combinations

from playwright.sync_api import expect

from tests.support.clients import valid_claims

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
# One call for all of them, since a buzzer leaves only a few seconds.
CENTRES = """selectors => selectors.map((selector) => {
  const box = document.querySelector(selector).getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
})"""


class Device:
    def __init__(self, page, mode="junior"):
        self.page, self.mode = page, mode

    def deal(self, players, mode="junior"):
        self.mode = mode
        self.page.goto(f"/local/?mode={mode}&players={players}")
        self.wait_for_status("playing")
        return self

    def wait_for_status(self, status):
        expect(self.page.locator("#state")).to_have_attribute("data-status", status)

    @property
    def status(self):
        return self.page.locator("#state").get_attribute("data-status")

    @property
    def board(self):
        cards = self.page.locator("#board [data-card]")
        return cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")

    @property
    def scores(self):
        seats = self.page.locator("[data-buzzer]").evaluate_all(
            "seats => seats.map(({ dataset }) => [dataset.buzzer, dataset.score])"
        )
        return [int(score) for _, score in sorted(seats)]

    def buzzer(self, seat):
        return self.page.locator(f'[data-buzzer="{seat}"]')

    def a_set(self):
        return valid_claims(self.mode, self.board)[0]

    def not_a_set(self):
        board = self.board
        sets = [set(cards) for cards in valid_claims(self.mode, board)]
        return next(cards for cards in combinations(board, 3) if set(cards) not in sets)

    def places(self, cards=(), seat=None):
        """Where to touch: the seat's buzzer, if one is given, and then these cards."""
        buzzer = [] if seat is None else [f'[data-buzzer="{seat}"]']
        return self.page.evaluate(CENTRES, [*buzzer, *(f'[data-card="{card}"]' for card in cards)])

    def touch(self, cards=(), seat=None):
        for place in self.places(cards, seat):
            self.page.touchscreen.tap(**place)

    def find(self, seat=None):
        self.touch(self.a_set(), seat)

    def finish(self, seat=None):
        """This seat finds every Set that is left."""
        for _ in range(81):
            if self.status == "finished":
                break
            self.find(seat)
        self.wait_for_status("finished")
