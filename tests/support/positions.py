"""Draw a round as text, act on it in words, walk it at random, and scramble its secrets.

Seats are lettered from A. A move is a seat and an action: "A red-3", "A wild green",
"A red-7 C", "B draw", "B pass", "B spin blue", "A uno", "C catch A" or "B leave".
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from uno.engine import events as ev
from uno.engine.actions import Action, CallUno, CatchUno, Challenge, Draw, Pass, Play, SpinRoulette
from uno.engine.cards import DARK_COLORS, FACES, Card, Color, Face, Pile
from uno.engine.deal import begin, deal
from uno.engine.history import Kind, Note
from uno.engine.legal import fits, legal_actions
from uno.engine.play import Outcome, apply, leave
from uno.engine.position import Standing
from uno.engine.refusal import RefusedError
from uno.engine.rules import EXCLUSIVE, OFFERED_IN, HouseRule, Mode, Rules, rules_for
from uno.engine.state import Drawn, Evidence, Over, Round
from uno.engine.teams import PARTNER_RULES

LETTERS = "ABCDEFGHIJ"
A, B, C, D = range(4)

_WORDS: dict[str, Action] = {
    "draw": Draw(),
    "pass": Pass(),
    "uno": CallUno(),
    "challenge": Challenge(),
}


def position(
    hands: Sequence[str] = ("red-7 wild", "blue-2"),
    top: str = "red-5",
    *,
    mode: str = "normal",
    deck: str | None = None,
    under: str = "",
    color: str | None = None,
    turn: int = 0,
    rules: Collection[str] = (),
) -> Round:
    """A round at the start of `turn`'s turn.

    `deck` is drawn from the left, and `under` lists the discards beneath `top` from the bottom.
    "red-1/pink-2" has two sides; in Flip a card given no back gets pink 1, or red 1 when the
    dark side is up. A dark colour in play puts the dark side up, and a wild `top` needs `color`.
    The default deck holds plain numbers, and its first three match neither red 5 nor pink 5.
    """
    ruleset = rules_for(Mode(mode), [HouseRule(rule) for rule in rules])
    in_play = Color(color or top.partition("-")[0])
    dark = in_play in DARK_COLORS
    default_back = ("red-1" if dark else "pink-1") if ruleset.deck.dark else None
    if deck is None:
        colors = "teal orange purple pink" if dark else "yellow green blue red"
        deck = " ".join(f"{it}-{number}" for number in "1234689" * 2 for it in colors.split())

    def cards(text: str) -> Pile:
        sides = [name.partition("/") for name in text.split()]
        backs = [FACES[name] if (name := back or default_back) else None for _, _, back in sides]
        return tuple(Card(FACES[it[0]], back) for it, back in zip(sides, backs, strict=True))

    dealt = ev.Dealt(tuple(map(cards, hands)), cards(deck)[::-1], cards(top)[0], in_play)
    state, _ = begin(ruleset, dealt, turn, Random(0), 1)
    discards = cards(f"{under} {top}")
    return replace(state, position=state.position._replace(discards=discards, dark=dark))


def many(name: str, copies: int) -> str:
    return " ".join([name] * copies)


def action(text: str) -> Action:
    """A move without its seat, as a value."""
    verb, *choices = text.split()
    color = next((Color(it) for it in choices if it not in LETTERS), None)
    target = next((LETTERS.index(it) for it in choices if it in LETTERS), None)
    if verb == "spin":
        return SpinRoulette(color)
    if verb == "catch":
        return CatchUno(target)
    return _WORDS.get(verb) or Play(FACES[verb], color, target)


def spell(it: Action) -> str:
    """The inverse of `action`."""
    match it:
        case Play(face, color, target):
            words = [face.name, color, None if target is None else LETTERS[target]]
            return " ".join(filter(None, words))
        case SpinRoulette(color):
            return f"spin {color}"
        case CatchUno(target):
            return f"catch {LETTERS[target]}"
    return next(word for word, known in _WORDS.items() if known == it)


def step(state: Round, move: str, seed: int = 0) -> Outcome:
    letter, text = move.split(maxsplit=1)
    if text == "leave":
        return leave(state, LETTERS.index(letter), Random(seed))
    return apply(state, LETTERS.index(letter), action(text), Random(seed))


def act(state: Round, *moves: str) -> Round:
    for move in moves:
        state, _ = step(state, move)
    return state


def refusal(state: Round, move: str) -> str:
    """The reason given for `move`, which must be refused."""
    with pytest.raises(RefusedError) as refused:
        step(state, move)
    return str(refused.value)


def offered(state: Round, seat: int) -> set[str]:
    return {spell(it) for it in legal_actions(state, seat)}


def names(cards: Sequence[Card | Face]) -> str:
    return " ".join((it.face if isinstance(it, Card) else it).name for it in cards)


def hand(state: Round, seat: int) -> str:
    """From the longest held card to the newest."""
    return names(state.position.hands[seat])


def sizes(state: Round) -> list[int]:
    return [len(cards) for cards in state.position.hands]


def random_mix(mode: Mode, rng: Random) -> list[HouseRule]:
    """Any mix of house rules that this mode allows at a table of any size, so without partners."""
    offered = [it for it in HouseRule if mode in OFFERED_IN[it] and it not in PARTNER_RULES]
    mix = [rule for rule in offered if rng.random() < 0.55]
    for pair in EXCLUSIVE:
        if set(pair) <= set(mix):
            mix.remove(rng.choice(pair))
    return mix


def random_walk(rules: Rules, seats: int, seed: int) -> Iterator[Outcome]:
    """The deal, and then the outcome of each random legal action until the round is over.

    With a seed that 4 divides, the players begin by hoarding cards, so that the piles run out.
    """
    rng = Random(seed)
    hoarding_for = 0 if seed % 4 else 120
    state, events = deal(rules, seats, rng.randrange(seats), rng)
    for number in count():
        yield state, events
        if isinstance(state.phase, Over):
            return
        if rng.random() < 0.004:
            state, events = leave(state, rng.choice(state.position.playing), rng)
        else:
            play_chance = 0.05 if number < hoarding_for else 0.9
            state, events = apply(state, *random_action(state, play_chance, rng), rng)


def random_action(state: Round, play_chance: float, rng: Random) -> tuple[int, Action]:
    asides, plays, others = [], [], []
    for seat in state.position.playing:
        for it in legal_actions(state, seat):
            aside = isinstance(it, CallUno | CatchUno)
            (asides if aside else plays if isinstance(it, Play) else others).append((seat, it))
    if asides and rng.random() < 0.4:
        return rng.choice(asides)
    return rng.choice((plays or others) if rng.random() < play_chance else (others or plays))


def reshuffle_hidden(state: Round, seat: int | None, rng: Random) -> Round:
    """A round that `seat`, or a spectator for None, has no way to tell from this one."""
    at = state.position
    hands = [it if n == seat else rng.sample(it, len(it)) for n, it in enumerate(at.hands)]
    piles = dict(enumerate(hands))
    piles |= {"draw": at.draw_pile, "discards": at.discards, "aside": at.set_aside}
    faces = {(key, n): card.face for key, pile in piles.items() for n, card in enumerate(pile)}
    backs = {(key, n): card.back for key, pile in piles.items() for n, card in enumerate(pile)}

    seats = set(range(len(hands)))
    watching = seat is None or at.standings[seat] is Standing.LEFT
    faces_seen = seats if isinstance(state.phase, Over) else {seat}
    if state.rules.open_partners and not watching:
        faces_seen.add((seat + len(seats) // 2) % len(seats))
    backs_seen = set() if watching else seats - {seat}
    top = ("discards", len(at.discards) - 1)
    showing_backs = {("discards", 0), ("draw", len(at.draw_pile) - 1)}
    hidden = [spot for spot in faces if spot[0] not in faces_seen and spot != top]
    _permute(faces, hidden, rng)
    _permute(
        backs, [it for it in backs if it[0] not in backs_seen and it not in showing_backs], rng
    )

    if isinstance(state.phase, Drawn) and at.turn not in faces_seen:  # All know that it fitted.
        drawn = (at.turn, len(hands[at.turn]) - 1)
        fitting = next(spot for spot in hidden if fits(faces[spot], at))
        faces[drawn], faces[fitting] = faces[fitting], faces[drawn]

    def rebuilt(key: int | str) -> Pile:
        return tuple(Card(faces[key, n], backs[key, n]) for n in range(len(piles[key])))

    def forged(note: Note) -> Note:
        if note.kind not in (Kind.DREW, Kind.TOOK, Kind.SHED) or note.seat == seat:
            return note
        return note._replace(faces=tuple(rng.choices(state.rules.deck.light, k=len(note.faces))))

    scrambled = at._replace(
        hands=tuple(map(rebuilt, range(len(hands)))),
        draw_pile=rebuilt("draw"),
        discards=rebuilt("discards"),
        set_aside=rebuilt("aside"),
    )

    def planted(it: Evidence) -> Evidence:
        if seat is not None and it.shown_to == seat:
            return it
        return replace(it, hand=tuple(rng.choices(state.rules.deck.light, k=len(it.hand))))

    recent, evidence = tuple(map(forged, state.recent)), tuple(map(planted, state.evidence))
    return replace(state, position=scrambled, recent=recent, evidence=evidence)


def _permute(by_spot: dict, spots: list, rng: Random) -> None:
    values = [by_spot[spot] for spot in spots]
    rng.shuffle(values)
    by_spot.update(zip(spots, values, strict=True))
