import heapq
import random
from statistics import median

import pytest

from games.friends.queue.pairing import Seeker, choose_opponent

ASKS_EVERY_SECONDS = 2
# The standard deviation of the Normal ratings that `seed` makes by default.
SEEDED_SPREAD = 254


def simulate(ratings, arrivals):
    """Each asks as they arrive, and then as a page does. Returns the gaps, and the waits."""
    calls = sorted((at, person) for person, at in enumerate(arrivals))
    waiting, paired, gaps, waits = set(), set(), [], []
    while calls and calls[0][0] < max(arrivals) + 60:
        now, person = heapq.heappop(calls)
        if person in paired:
            continue
        waiting.add(person)
        seekers = {each: Seeker(each, ratings[each], now - arrivals[each]) for each in waiting}
        if opponent := choose_opponent(seekers.pop(person), seekers.values()):
            paired |= {person, opponent.id}
            waiting -= paired
            gaps.append(abs(ratings[person] - opponent.rating))
            waits += [now - arrivals[person], now - arrivals[opponent.id]]
        else:
            heapq.heappush(calls, (now + ASKS_EVERY_SECONDS, person))
    return gaps, waits


@pytest.mark.parametrize("seed", range(20))
def test_a_crowd_is_paired_closely_and_soon(seed):
    chance = random.Random(seed)
    ratings = [chance.gauss(1200, SEEDED_SPREAD) for _ in range(200)]
    gaps, waits = simulate(ratings, [chance.uniform(0, 60) for _ in ratings])
    assert len(waits) == 200
    assert median(gaps) < 50
    assert median(waits) < 5


@pytest.mark.parametrize("second_arrives", [0, 0.1, 1.9, 5, 30])
def test_two_people_alone_are_paired_within_eight_seconds_whatever_their_ratings(second_arrives):
    _, waits = simulate([100, 3000], [0, second_arrives])
    assert min(waits) <= 8


def test_the_closest_rating_is_chosen():
    others = [Seeker(1, 1500, 7), Seeker(2, 1290, 7), Seeker(3, 1100, 7)]
    assert choose_opponent(Seeker(0, 1200, 0), others).id == 2


def test_the_range_widens_with_the_wait():
    other = Seeker(1, 1290, 0)
    assert choose_opponent(Seeker(0, 1200, 0), [other]) is None
    assert choose_opponent(Seeker(0, 1200, 4), [other]) == other


def test_someone_at_the_front_goes_before_a_closer_rating():
    others = [Seeker(1, 1200, 1), Seeker(2, 1700, 1, is_at_front=True)]
    assert choose_opponent(Seeker(0, 1200, 0), others).id == 2
