"""Start a round."""

from uno.engine import events as ev
from uno.engine.cards import Card, Color
from uno.engine.draft import Draft
from uno.engine.history import Memory, blank_room, note
from uno.engine.play import Outcome
from uno.engine.position import opening
from uno.engine.rules import HAND_SIZE, MAX_SEATS, MIN_SEATS, Rules
from uno.engine.shuffling import Shuffler
from uno.engine.state import Round, Turn
from uno.engine.teams import require_pairs


def deal(rules: Rules, seats: int, first: int, rng: Shuffler, *, numbered_from: int = 1) -> Outcome:
    """`numbered_from` lets a table carry on its numbering, so that no prompt ever repeats."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise ValueError(f"a round has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
    require_pairs(rules, seats)
    return begin(rules, lay_out(rules.deck.shuffled(rng), seats, rng), first, rng, numbered_from)


def lay_out(pile: list[Card], seats: int, rng: Shuffler) -> ev.Dealt:
    """Deal the hands from the top of `pile`, then turn cards up until a number appears."""
    hands = tuple(tuple(pile.pop() for _ in range(HAND_SIZE)) for _ in range(seats))
    turned_up = []
    while not (starter := pile.pop()).face.is_number:
        turned_up.append(starter)
    if turned_up:
        pile += turned_up
        rng.shuffle(pile)
    assert starter.face.color is not None, "every number has a colour"
    return ev.Dealt(hands, tuple(pile), starter, starter.face.color)


def begin(rules: Rules, dealt: ev.Dealt, first: int, rng: Shuffler, numbered_from: int) -> Outcome:
    drew_on = (frozenset[Color](),) * len(dealt.hands)
    memory = Memory((dealt.starter.face,), drew_on, blank_room(dealt.hands))
    seen = note(numbered_from, dealt)
    assert seen is not None, "a deal is always noted"
    draft = Draft(Round(rules, opening(dealt), Turn(), memory, (seen,), numbered_from), rng)
    draft.give_turn(first)
    state, events = draft.done()
    return state, (dealt, *events)
