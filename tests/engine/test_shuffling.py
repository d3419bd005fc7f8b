"""The seeded shuffle: its published test vector, and that every order is as likely as any other."""

from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from uno.engine.deal import deal
from uno.engine.decks import CLASSIC
from uno.engine.rules import Mode, rules_for
from uno.engine.shuffling import SEED_BYTES, SeededShuffler, seal_of

SEED = bytes(range(32))
DECK = len(CLASSIC.light)


def test_the_seal_and_the_first_shuffles_are_those_in_the_docs():
    assert seal_of(SEED.hex()) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    shuffler = SeededShuffler(SEED)
    assert shuffler.sample(range(10), 10) == [6, 3, 1, 2, 4, 0, 5, 8, 9, 7]
    assert shuffler.sample(range(10), 10) == [9, 0, 7, 3, 4, 6, 2, 8, 1, 5]


@pytest.mark.parametrize(
    ("mode", "first", "starter", "top", "shuffles"),
    [
        ("normal", "blue-8", "blue-4", "yellow-5", 1),
        ("no_mercy", "yellow-8", "yellow-6", "yellow-skip", 1),
        ("flip", "yellow-9/purple-6", "blue-1/purple-6", "wild-draw2/pink-4", 3),
    ],
)
def test_the_deals_are_those_in_the_docs(mode, first, starter, top, shuffles):
    shuffler = SeededShuffler(SEED)
    _, (dealt, _) = deal(rules_for(Mode(mode)), 2, 0, shuffler)
    cards = dealt.hands[0][0], dealt.starter, dealt.draw_pile[-1]
    assert ["/".join(it.name for it in card if it) for card in cards] == [first, starter, top]
    assert shuffler.done == shuffles


def with_new_seeds(size, times):
    rng = Random(0)
    for _ in range(times):
        yield SeededShuffler(rng.randbytes(SEED_BYTES)).sample(range(size), size)


def with_one_seed(size, times):
    shuffler = SeededShuffler(SEED)
    for _ in range(times):
        yield shuffler.sample(range(size), size)


def by_swapping_with_any_place(size, times):
    """A well-known mistake, which looks random but favours some orders."""
    rng = Random(0)
    for _ in range(times):
        cards = list(range(size))
        for place in range(size):
            other = rng.randrange(size)
            cards[place], cards[other] = cards[other], cards[place]
        yield cards


def chi_square(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[it] - expected) ** 2 / expected for it in cells)


def could_be_chance(statistic, freedom):
    """Within four standard deviations of the mean of chi-square, on either side."""
    return abs(statistic - freedom) < 4 * (2 * freedom) ** 0.5


shuffles = pytest.mark.parametrize(
    ("shuffle", "fair"),
    [(with_new_seeds, True), (with_one_seed, True), (by_swapping_with_any_place, False)],
)


@shuffles
def test_every_order_of_five_cards_is_as_likely(shuffle, fair):
    counts = Counter(map(tuple, shuffle(5, 24_000)))
    assert could_be_chance(chi_square(counts, list(permutations(range(5)))), 119) is fair


@shuffles
def test_each_card_of_a_deck_is_as_likely_in_every_place(shuffle, fair):
    counts = Counter(pair for order in shuffle(DECK, 3000) for pair in enumerate(order))
    # Each shuffle fills every row and column once, which raises the statistic by this factor.
    statistic = chi_square(counts, list(product(range(DECK), repeat=2))) / (DECK / (DECK - 1))
    assert could_be_chance(statistic, (DECK - 1) ** 2) is fair
