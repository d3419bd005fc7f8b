"""A round in the middle of one action: the small steps that every rule is made of."""

from collections.abc import Callable

from uno.engine import events as ev
from uno.engine.cards import Card, Color
from uno.engine.history import RECENT_NOTES, note, remember
from uno.engine.position import Standing, advance
from uno.engine.rules import KNOCKOUT_POINTS
from uno.engine.shuffling import Shuffler
from uno.engine.state import Over, Penalty, Phase, Round, Turn
from uno.engine.teams import team_of


class Draft:
    """Cards move only through `record`, so the log and the position cannot disagree."""

    def __init__(self, state: Round, rng: Shuffler) -> None:
        self.rng = rng
        self.rules = state.rules
        self.at = state.position
        self.phase = state.phase
        self.called = state.called
        self.exposed = state.exposed
        self.evidence = state.evidence
        self._memory = state.memory
        self._recent = state.recent
        self._prompt = state.prompt
        self._turns = state.turns
        self._events: list[ev.Event] = []

    def done(self) -> tuple[Round, tuple[ev.Event, ...]]:
        state = Round(
            rules=self.rules,
            position=self.at,
            phase=self.phase,
            memory=self._memory,
            recent=self._recent[-RECENT_NOTES:],
            prompt=self._prompt,
            turns=self._turns,
            called=self.called,
            exposed=self.exposed,
            evidence=self.evidence,
        )
        return state, tuple(self._events)

    def record(self, event: ev.Event) -> None:
        self._events.append(event)
        self._memory = remember(self._memory, self.at, event)
        self.at = advance(self.at, event)
        if seen := note(self._recent[-1].number + 1, event):
            self._recent += (seen,)

    def wait_for(self, phase: Phase) -> None:
        self.phase = phase
        self._prompt = self._recent[-1].number

    def give_turn(self, seat: int, phase: Phase | None = None) -> None:
        """End this turn and begin `seat`'s, unless only one team is left."""
        if self.one_team_is_left():
            self.win(self.at.playing[0])
            return
        self.called = frozenset(it for it in self.called if len(self.at.hands[it]) == 1)
        self._turns += 1
        self.record(ev.TurnBegan(seat))
        self.wait_for(phase or Turn())

    def end_turn(self, phase: Phase | None = None) -> None:
        self.give_turn(self.at.after(self.at.turn), phase)

    def one_team_is_left(self) -> bool:
        playing = self.at.playing
        return len(playing) <= 2 and self._team(playing[0]) == self._team(playing[-1])

    def win(self, seat: int) -> None:
        # Whatever the winning team still holds does not count, and nor does its own knockout.
        at = self.at
        losers = [it for it in range(len(at.hands)) if self._team(it) != self._team(seat)]
        points = self.rules.deck.points(card.face for it in losers for card in at.hands[it])
        points += KNOCKOUT_POINTS * sum(at.standings[it] is Standing.KNOCKED_OUT for it in losers)
        self.record(ev.Won(seat, points))
        self.called, self.exposed = frozenset(), None
        self.wait_for(Over(seat, points))

    def draw(self, seat: int, cause: ev.Cause, count: int) -> None:
        self.draw_until(seat, cause, lambda cards: len(cards) == count)

    def draw_for(self, seat: int, cause: ev.Cause, color: Color) -> None:
        self.draw_until(seat, cause, lambda cards: cards[-1].face.color is color)

    def suffer(self, seat: int, penalty: Penalty, extra: int = 0) -> None:
        if penalty.until:
            self.draw_for(seat, ev.Cause.PENALTY, penalty.until)
        if count := penalty.total + extra:
            self.draw(seat, ev.Cause.PENALTY, count)

    def draw_until(self, seat: int, cause: ev.Cause, enough: Callable[[list[Card]], bool]) -> None:
        """Draw until there are enough, the player is knocked out, or no card is left anywhere."""
        cards: list[Card] = []
        knocked_out = False
        while not (knocked_out or (cards and enough(cards))):
            if len(cards) == len(self.at.draw_pile):
                if not (spent := self.at.spent):
                    break
                self.record(ev.Reshuffled(tuple(self.rng.sample(spent, len(spent)))))
            cards.append(self.at.draw_pile[-1 - len(cards)])
            knocked_out = len(self.at.hands[seat]) + len(cards) == self.rules.knockout_at
        self.record(ev.Drew(seat, tuple(cards), cause))
        if cards:
            self.called -= {seat}
        if knocked_out:
            self.record(ev.KnockedOut(seat))

    def _team(self, seat: int) -> int:
        return team_of(self.rules, len(self.at.hands), seat)
