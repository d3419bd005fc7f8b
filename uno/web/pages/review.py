"""What the review's page shows of a stored review, for one seat and one reader."""

from bisect import bisect_left
from functools import partial
from typing import Any, NamedTuple

from babel.numbers import format_percent
from markupsafe import Markup

from uno.engine.actions import Play, TurnAction
from uno.engine.cards import Face
from uno.engine.history import Kind, Note
from uno.engine.position import Standing
from uno.engine.rules import rules_for
from uno.engine.teams import team_of
from uno.review.model import CERTAIN, Chances, Choice, Exit, Review, TurningPoint
from uno.review.reviewing import people_in
from uno.table import avatars
from uno.table.results import RoundSummary
from uno.web.render import chance_graph
from uno.web.text.advice import explain
from uno.web.text.labels import Labels
from uno.web.text.language import current_language
from uno.web.text.moves import name_move
from uno.web.text.narration import narrate

_ASIDES = (Kind.CALLED, Kind.RESHUFFLED, Kind.TIMED_OUT)
_MOST_NOTES = 3
_MOST_CARDS_NAMED = 2
_COLUMNS = 5
"""Of the table that gives the graph in numbers."""


class ShownSeat(NamedTuple):
    number: int
    name: str
    avatar: str


class Team(NamedTuple):
    number: int
    seats: list[ShownSeat]
    own: bool
    """The reader played in it."""
    followed: bool
    """The page is about one of its seats."""
    won: bool
    exit: Exit | None
    """The last of its seats' exits, if none of them stayed."""
    highest: int
    lowest: int
    """In percent, before the winning move."""
    figures: list[int]


class ShownSwing(NamedTuple):
    step: int
    sentences: list[Markup]
    face: Face | None
    team: Team
    before: int
    after: int


class Move(NamedTuple):
    words: str
    face: Face | None


class Doubt(NamedTuple):
    choice: Choice
    made: Move
    advised: Move
    reason: str
    hand: list[tuple[Face, str]]
    """Each card, with "made" or "advised" if it is that move's."""


class ReviewPage:
    def __init__(
        self,
        labels: Labels,
        summary: RoundSummary,
        review: Review,
        seat: int | None,
        own: int | None,
    ) -> None:
        """The page is about `seat`, which is None if only bots played. `own` is the reader's."""
        self._labels, self._summary, self._review = labels, summary, review
        self._seat, self._own = seat, own
        faces = summary.avatars or map(avatars.unchosen, summary.names)
        self._seats = [
            ShownSeat(n, *it) for n, it in enumerate(zip(summary.names, faces, strict=True))
        ]
        rules, count = rules_for(summary.mode, summary.house_rules), len(self._seats)
        self._team_of = [team_of(rules, count, it) for it in range(count)]
        steps = review.course.steps
        wanted = (steps[-1] * it // (_COLUMNS - 1) for it in range(_COLUMNS))
        self._columns = sorted({bisect_left(steps, it) for it in wanted})
        self._teams = [self._team(it) for it in sorted(set(self._team_of))]

    def values(self) -> dict[str, Any]:
        course, verdict, teams = self._review.course, self._review.verdict, self._teams
        last = course.steps[-1]
        winners = next(it for it in teams if it.won)
        followed = next((it for it in teams if it.followed), winners)
        turns = [self._turn(it, followed) for it in course.turning_points[followed.number]]
        ends = [it.exit.step if it.exit else last for it in teams]
        left = {it.seat for it in course.exits if it.standing is Standing.LEFT}
        return {
            "summary": self._summary,
            "percent": partial(_spell_percent, current_language()),
            "last": last,
            "seats": self._seats,
            "people": [self._seats[it] for it in people_in(self._summary)],
            "subject": None if self._seat is None else self._seats[self._seat],
            "own": self._own,
            "teams": teams,
            # Later lines are drawn over earlier ones.
            "layers": sorted(teams, key=lambda it: (it.followed, it.won)),
            "winning_team": winners,
            "winners": [it for it in winners.seats if it.number not in left],
            "graph": chance_graph.lay_out(course, ends, followed.number, len(followed.seats)),
            "face_size": chance_graph.FACE,
            "columns": [course.steps[it] for it in self._columns],
            "turns": turns,
            "doubts": [self._doubt(it) for it in verdict.choices if it.seat == self._seat],
            "stopped_at": verdict.stopped_at,
        }

    def _team(self, number: int) -> Team:
        course = self._review.course
        members = [seat for seat, team in enumerate(self._team_of) if team == number]
        exits = [it for it in course.exits if it.seat in members]
        chances = [_percent(it, number) for it in course.chances]
        before_the_end = chances[:-1] or chances
        return Team(
            number,
            [self._seats[it] for it in members],
            own=self._own in members,
            followed=self._seat in members,
            won=course.winner in members,
            exit=exits[-1] if len(exits) == len(members) else None,
            highest=max(before_the_end),
            lowest=min(before_the_end),
            figures=[chances[it] for it in self._columns],
        )

    def _turn(self, point: TurningPoint, team: Team) -> ShownSwing:
        notes = [it for it in point.notes if it.kind not in _ASIDES] or list(point.notes)
        if len(notes) > _MOST_NOTES:  # The last says what came of it, such as a knockout.
            notes[_MOST_NOTES - 1 : -1] = []
        played = (it.faces[0] for it in notes if it.kind is Kind.PLAYED)
        drawn = (it.faces[0] for it in notes if it.kind is Kind.DREW and len(it.faces) == 1)
        return ShownSwing(
            point.step,
            [self._narrate(it) for it in notes],
            next(played, None) or next(drawn, None),
            team,
            _percent(point.before, team.number),
            _percent(point.after, team.number),
        )

    def _narrate(self, note: Note) -> Markup:
        def name(seat: int | None) -> str | None:
            if seat is None:
                return ""
            # The log has no sentence for the reader's own leaving.
            is_reader = seat == self._own and note.kind is not Kind.LEFT
            return None if is_reader else self._summary.names[seat]

        if len(note.faces) > _MOST_CARDS_NAMED:
            note = note._replace(faces=())
        return narrate(self._labels, note, name(note.seat), name(note.target))

    def _doubt(self, choice: Choice) -> Doubt:
        names, advice = self._summary.names, choice.advice

        def move(action: TurnAction) -> Move:
            play = action if isinstance(action, Play) else None
            target = names[play.target] if play and play.target is not None else ""
            words = name_move(self._labels, action, target, advice.penalty)
            return Move(words, play.face if play else None)

        made, advised = move(choice.made), move(advice.action)
        marks = {made.face: "made", advised.face: "advised"}
        hand = [(face, marks.pop(face, "")) for face in choice.hand]
        return Doubt(choice, made, advised, explain(self._labels, advice, names), hand)


def _spell_percent(language: str, percent: int) -> str:
    return format_percent(percent / 100, locale=language)


def _percent(chances: Chances, team: int) -> int:
    """An estimate is never rounded to a certainty."""
    chance = chances[team]
    return chance // 10 if chance in (0, CERTAIN) else min(max(round(chance / 10), 1), 99)
